// Draws the scene in strips of RGB565 with no heap, as a microcontroller would.

#include "scene.h"

enum { ROWS = 16 };

// Stands for the data register of a display's bus.
static volatile uint16_t display;
static volatile uint32_t failed_line;

static void note_panic(const char *file, size_t file_len, uint32_t line) {
    (void)file, (void)file_len;
    failed_line = line;
}

int main(void) {
    static uint16_t colour[ROWS * WIDTH], depth[ROWS * WIDTH];
    RastrumTarget strip = {
        .size = sizeof strip,
        .width = WIDTH,
        .height = ROWS,
        .frame_width = WIDTH,
        .frame_height = HEIGHT,
        .format = RASTRUM_FORMAT_RGB565,
        .colour = {colour, sizeof colour, 0},
        .depth = {depth, sizeof depth, 0},
    };
    rastrum_set_panic_handler(note_panic);
    const RastrumDraw *draws = scene_draws();
    for (; draws && strip.y < HEIGHT; strip.y += ROWS) {
        // The ring with Gouraud shading, which is all that this build of the library has.
        if (rastrum_clear(&strip, &scene_clear) || rastrum_draw(&strip, &draws[1])) return 1;
        for (int i = 0; i < ROWS * WIDTH; i++) display = colour[i];
    }
    return !draws;
}
