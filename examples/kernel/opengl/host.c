// Writes the picture that a screen of the given size must equal: the scene at its top left, on black.

#include <stdio.h>
#include <stdlib.h>

#include "scene.h"

int main(int count, char **arguments) {
    static uint32_t pixels[SCENE_HEIGHT][SCENE_WIDTH];
    static char heap[4 << 20];
    if (count != 3 || !draw_scene(pixels[0], heap, sizeof heap)) return EXIT_FAILURE;
    const int width = atoi(arguments[1]), height = atoi(arguments[2]);
    printf("P6\n%d %d\n255\n", width, height);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            const uint32_t pixel = x < SCENE_WIDTH && y < SCENE_HEIGHT ? pixels[y][x] : 0;
            for (int shift = 16; shift >= 0; shift -= 8) putchar(pixel >> shift & 0xff);
        }
    }
    return EXIT_SUCCESS;
}
