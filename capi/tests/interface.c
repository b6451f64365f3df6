// The rules of the C interface, on the example's scene.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "scene.h"

#define CHECK(condition) ((condition) ? (void)0 : fail(#condition, __LINE__))
#define GIVES(status, call) CHECK((call) == RASTRUM_STATUS_##status)

enum { PADDED = WIDTH + 5, ROWS = 50, FILLER = 0x5a };

typedef uint32_t Picture[HEIGHT][PADDED];

static Picture wanted, found;
static uint32_t samples[4 * HEIGHT][WIDTH];
static float depth[4 * HEIGHT][WIDTH];
static uint8_t stencil[4 * HEIGHT][WIDTH];
static RastrumFrame frame;

static void fail(const char *condition, int line) {
    fprintf(stderr, "interface.c:%d: %s\n", line, condition);
    exit(EXIT_FAILURE);
}

static RastrumTarget blank(Picture picture) {
    memset(picture, FILLER, sizeof(Picture));
    return (RastrumTarget){
        .size = sizeof(RastrumTarget),
        .width = WIDTH,
        .height = HEIGHT,
        .colour = {picture, sizeof(Picture), sizeof picture[0]},
        .depth = {depth, sizeof depth, 0},
        .stencil = {stencil, sizeof stencil, 0},
    };
}

static void draw_each(const RastrumTarget *target) {
    GIVES(OK, rastrum_clear(target, &scene_clear));
    for (int i = 0; i < DRAW_COUNT; i++) GIVES(OK, rastrum_draw(target, &frame.draws[i]));
    if (target->samples.bytes) GIVES(OK, rastrum_resolve(target));
}

// It skips every fifth job, runs the rest backwards, and tries numbers that are out of range.
static void careless_executor(void *calls, const RastrumJobs *jobs, uint32_t count) {
    ++*(int *)calls;
    GIVES(OUT_OF_RANGE, rastrum_run_job(jobs, count, 0));
    GIVES(OUT_OF_RANGE, rastrum_run_job(jobs, 0, 2));
    for (uint32_t job = count; job--;) {
        if (job % 5) GIVES(OK, rastrum_run_job(jobs, job, job % 2));
    }
    GIVES(OK, rastrum_run_job(jobs, count - 1, 0));
}

static void every_way_gives_the_same_bytes(RastrumFormat format, int has_depth, int has_samples) {
    RastrumTarget first = blank(wanted), target = blank(found);
    target.format = format;
    if (!has_depth) target.depth.bytes = NULL;
    if (has_samples) target.samples = (RastrumBuffer){samples, sizeof samples, 0};
    RastrumBuffer colour = first.colour;
    first = target, first.colour = colour;
    draw_each(&first);
    CHECK(memcmp(wanted[0], wanted[HEIGHT / 2], sizeof wanted[0]) != 0);
    CHECK(wanted[HEIGHT / 2][WIDTH] == 0x01010101u * FILLER);

    for (RastrumSimd simd = RASTRUM_SIMD_FASTEST; simd <= RASTRUM_SIMD_SCALAR; simd++) {
        int calls = 0;
        RastrumFrame own = frame;
        own.simd = simd;
        if (simd == RASTRUM_SIMD_FASTEST) own.executor = careless_executor, own.user = &calls, own.threads = 2;
        blank(found);
        GIVES(OK, rastrum_draw_frame(&target, &own));
        CHECK(memcmp(wanted, found, sizeof found) == 0 && (calls >= 2) == (own.executor != NULL));
    }

    blank(found);
    target.frame_width = WIDTH, target.frame_height = HEIGHT;
    for (; target.y < HEIGHT; target.y += ROWS) {
        target.height = HEIGHT - target.y < ROWS ? HEIGHT - target.y : ROWS;
        target.colour.bytes = found[target.y], target.colour.len = target.height * sizeof found[0];
        draw_each(&target);
    }
    CHECK(memcmp(wanted, found, sizeof found) == 0);
}

static void formats_order_their_bytes(void) {
    const RastrumClear orange = {.size = sizeof orange, .colour = {1, 0.2f, 0, 0.4f}};
    RastrumTarget target = blank(found);
    GIVES(OK, rastrum_clear(&target, &orange));
    CHECK(memcmp(found, (uint8_t[]){255, 51, 0, 102}, 4) == 0 && depth[0][0] == 1);
    target.format = RASTRUM_FORMAT_BGRA8;
    GIVES(OK, rastrum_clear(&target, &orange));
    CHECK(memcmp(found, (uint8_t[]){0, 51, 255, 102}, 4) == 0);
    target.format = RASTRUM_FORMAT_XRGB8888;
    GIVES(OK, rastrum_clear(&target, &orange));
    CHECK(found[0][0] == 0xff3300);
    target.format = RASTRUM_FORMAT_RGB565;
    GIVES(OK, rastrum_clear(&target, &orange));
    CHECK(memcmp(found, &(uint16_t){31 << 11 | 13 << 5}, 2) == 0);
}

// Changes one thing about the middle ring. Both ways of drawing must refuse it, and write nothing.
#define REFUSES(status, change)                                                                    \
    do {                                                                                           \
        RastrumTarget target = blank(found);                                                       \
        RastrumDraw draws[2] = {frame.draws[1], frame.draws[2]};                                   \
        RastrumMesh mesh = *draws[1].mesh;                                                         \
        RastrumState state = *draws[1].state;                                                      \
        RastrumShader shader = *draws[1].shader;                                                   \
        RastrumMaterial material = *shader.material;                                               \
        RastrumTexture texture = *material.diffuse_map;                                            \
        RastrumLighting lighting = *shader.lighting;                                               \
        RastrumLight lights[2] = {lighting.lights[0], lighting.lights[1]};                         \
        RastrumFrame own = frame;                                                                  \
        own.draws = draws, own.draw_count = 2;                                                     \
        draws[1].mesh = &mesh, draws[1].state = &state, draws[1].shader = &shader;                 \
        shader.material = &material, shader.lighting = &lighting;                                  \
        material.diffuse_map = &texture, lighting.lights = lights;                                 \
        change;                                                                                    \
        GIVES(status, rastrum_draw(&target, &draws[1]));                                           \
        GIVES(status, rastrum_draw_frame(&target, &own));                                          \
        CHECK(memcmp(wanted, found, sizeof found) == 0);                                           \
    } while (0)

static void bad_input_is_refused(void) {
    const RastrumTarget whole = blank(wanted);
    REFUSES(NULL_POINTER, draws[1].mesh = NULL);
    REFUSES(NULL_POINTER, draws[1].shader = NULL);
    REFUSES(NULL_POINTER, target.colour.bytes = NULL);
    REFUSES(NULL_POINTER, mesh.positions.first = NULL);
    REFUSES(NULL_POINTER, mesh.indices = NULL);
    REFUSES(NULL_POINTER, shader.material = NULL);
    REFUSES(NULL_POINTER, lighting.lights = NULL);
    REFUSES(NULL_POINTER, texture.texels = NULL);
    REFUSES(NULL_POINTER, state.clip_plane_count = 1);
    REFUSES(NULL_POINTER, (shader.shading = RASTRUM_SHADING_CALLBACK, shader.callback = NULL));
    REFUSES(INVALID_ENUM, target.format = 4);
    REFUSES(INVALID_ENUM, mesh.topology = 8);
    REFUSES(INVALID_ENUM, shader.shading = UINT32_MAX);
    REFUSES(INVALID_ENUM, state.depth_test = 9);
    REFUSES(INVALID_ENUM, state.back_stencil.pass = 8);
    REFUSES(INVALID_ENUM, state.alpha_blend.source = 15);
    REFUSES(INVALID_ENUM, texture.wrap_u = 4);
    REFUSES(INVALID_ENUM, lights[1].kind = 3);
    REFUSES(INVALID_STRUCT_SIZE, state.size = 0);
    REFUSES(INVALID_STRUCT_SIZE, target.size = SIZE_MAX);
    REFUSES(INVALID_STRUCT_SIZE, lights[1].size -= sizeof(size_t));
    REFUSES(UNSUPPORTED, shader.shading = RASTRUM_SHADING_GOURAUD);
    REFUSES(UNSUPPORTED, (target.samples = target.depth, target.depth.bytes = NULL));
    REFUSES(OUT_OF_RANGE, state.clip_plane_count = 7);
    REFUSES(OUT_OF_RANGE, mesh.normals.stride = SIZE_MAX);
    REFUSES(SIZE_OUT_OF_RANGE, target.height = 0);
    REFUSES(SIZE_OUT_OF_RANGE, texture.width = 16385);
    REFUSES(BUFFER_TOO_SHORT, target.depth.len = 4 * WIDTH * HEIGHT - 1);
    REFUSES(BUFFER_TOO_SHORT, texture.len = 4 * 32 * 32);
    REFUSES(STRIDE_TOO_SHORT, target.colour.stride = 4 * (WIDTH - 1));
    REFUSES(MISALIGNED, target.colour.stride = 4 * WIDTH + 1);
    REFUSES(WINDOW_OUTSIDE_FRAME, target.y = 1);
    REFUSES(INDEX_OUT_OF_RANGE, mesh.vertex_count--);
    REFUSES(INDEX_OUT_OF_RANGE, mesh.base_vertex = -1);
    REFUSES(TOO_MANY_LIGHTS, lighting.light_count = 9);

    float colour[4] = {0};
    RastrumFrame own = frame;
    for (own.memory_len = 0; own.memory_len < 200000; own.memory_len += 9973) {
        GIVES(BUFFER_TOO_SHORT, rastrum_draw_frame(&whole, &own));
    }
    GIVES(NULL_POINTER, rastrum_clear(NULL, NULL));
    GIVES(NULL_POINTER, rastrum_draw(&whole, NULL));
    GIVES(NULL_POINTER, rastrum_draw_frame(&whole, NULL));
    GIVES(NULL_POINTER, rastrum_resolve(&whole));
    GIVES(NULL_POINTER, rastrum_run_job(NULL, 0, 0));
    GIVES(NULL_POINTER, rastrum_sample(NULL, colour, colour, colour, colour));
    GIVES(NULL_POINTER, rastrum_generate_mipmaps(NULL, 20, 2, 2, 0));
    CHECK(strstr(rastrum_status_text(RASTRUM_STATUS_NULL_POINTER), "null"));
    CHECK(strstr(rastrum_status_text(1000), "unknown"));
}

static void structs_of_other_versions_work(void) {
    RastrumTarget target = blank(wanted);
    draw_each(&target);

    // A newer caller's draws have a field that this library does not know.
    struct {
        RastrumDraw known;
        size_t added;
    } newer[DRAW_COUNT];
    for (int i = 0; i < DRAW_COUNT; i++) {
        newer[i].known = frame.draws[i], newer[i].known.size = sizeof newer[i], newer[i].added = 0;
    }
    // An older caller's frame ends before the executor. Valgrind sees a read beyond it.
    RastrumFrame own = frame;
    own.size = offsetof(RastrumFrame, executor), own.draws = &newer[0].known;
    void *older = memcpy(malloc(own.size), &own, own.size);

    target = blank(found);
    GIVES(OK, rastrum_draw_frame(&target, older));
    CHECK(memcmp(wanted, found, sizeof found) == 0);
    newer[3].added = 1;
    GIVES(UNSUPPORTED, rastrum_draw_frame(&target, older));
    free(older);
}

#define END_OF(own, field) (size_t)((const char *)(&(own).field + 1) - (const char *)&(own))
#define SOIL(own, last) memset((char *)&(own) + END_OF(own, last), 0xff, sizeof(own) - END_OF(own, last))

// The last fields are those of the first release. This must go on passing as the structs grow.
static void rubbish_in_padding_is_ignored(void) {
    RastrumFrame own = frame;
    own.draws += 2, own.draw_count = 1;
    RastrumTarget target = blank(wanted);
    GIVES(OK, rastrum_draw_frame(&target, &own));

    RastrumClear clear = *own.clear;
    RastrumDraw draw = own.draws[0];
    RastrumMesh mesh = *draw.mesh;
    RastrumState state = *draw.state;
    RastrumShader shader = *draw.shader;
    RastrumMaterial material = *shader.material;
    RastrumTexture texture = *material.diffuse_map;
    RastrumLighting lighting = *shader.lighting;
    RastrumLight lights[2] = {lighting.lights[0], lighting.lights[1]};
    own.clear = &clear, own.draws = &draw;
    draw.mesh = &mesh, draw.state = &state, draw.shader = &shader;
    shader.material = &material, shader.lighting = &lighting;
    material.diffuse_map = &texture, lighting.lights = lights;

    target = blank(found);
    SOIL(target, format), SOIL(own, discard_depth), SOIL(clear, keep_stencil), SOIL(draw, state);
    SOIL(mesh, restarts), SOIL(shader, srgb_output), SOIL(material, vertex_colour), SOIL(texture, srgb);
    SOIL(state, centre_samples), SOIL(state.stencil, keep), SOIL(state.back_stencil, keep);
    SOIL(lighting, tinted_highlights), SOIL(lights[0], exponent), SOIL(lights[1], exponent);
    GIVES(OK, rastrum_draw_frame(&target, &own));
    CHECK(memcmp(wanted, found, sizeof found) == 0);
    memset(found, FILLER, sizeof found);
    GIVES(OK, rastrum_clear(&target, &clear));
    GIVES(OK, rastrum_draw(&target, &draw));
    CHECK(memcmp(wanted, found, sizeof found) == 0);
}

// Under valgrind, a byte that the library has left undefined fails this comparison.
static void a_frame_leaves_its_memory_defined(void) {
    RastrumFrame own = frame;
    int calls = 0;
    own.executor = careless_executor, own.user = &calls, own.threads = 2;
    const RastrumTarget target = blank(found);
    GIVES(OK, rastrum_draw_frame(&target, &own));
    static const uint8_t zeros[512 << 10];
    CHECK(memcmp(own.memory, zeros, sizeof zeros) == 0);
}

static void a_wall_hides_boxes(void) {
    static const float corners[][3] = {{-2, -2, -5}, {2, -2, -5}, {2, 2, -5}, {-2, 2, -5}};
    static const uint16_t indices[] = {0, 1, 2, 0, 2, 3};
    // Behind the wall's diagonal, beside the wall, before it, around the eye, and behind the eye.
    static const RastrumBounds boxes[] = {
        {{-1, -1, -9}, {1, 1, -8}}, {{5, 0, -9}, {6, 1, -8}}, {{0, 0, -4}, {1, 1, -3}},
        {{-1, -1, -1}, {1, 1, 1}},  {{0, 0, 3}, {1, 1, 4}},
    };
    const RastrumMatrix to_clip = rastrum_perspective(1, 2, 0.1f, 100);
    RastrumMesh mesh = {.size = sizeof mesh, .positions = {corners, 0}, .vertex_count = 4};
    mesh.indices = indices, mesh.index_count = 6, mesh.index_type = RASTRUM_INDEX_TYPE_U16;
    RastrumOccluder wall = {.size = sizeof wall, .mesh = &mesh, .memory_len = rastrum_occluder_memory(2)};
    RastrumOcclusion view = {.size = sizeof view, .width = 128, .height = 64};
    view.memory_len = rastrum_occlusion_memory(view.width, view.height);
    wall.memory = malloc(wall.memory_len), view.memory = calloc(view.memory_len, 1);
    GIVES(OK, rastrum_link_occluder(&wall));

    uint8_t visible[5];
    for (int pass = 0; pass < 3; pass++) {
        wall.front_face = pass ? RASTRUM_WINDING_CLOCKWISE : RASTRUM_WINDING_COUNTER_CLOCKWISE;
        wall.two_sided = pass == 2;
        GIVES(OK, rastrum_clear_occlusion(&view));
        GIVES(OK, rastrum_draw_occluder(&view, &wall, to_clip));
        GIVES(OK, rastrum_finish_occlusion(&view));
        GIVES(OK, rastrum_test_boxes(&view, to_clip, boxes, 5, visible));
        CHECK(memcmp(visible, (uint8_t[]){pass == 1, 1, 1, 1, 0}, 5) == 0);
    }

    GIVES(NULL_POINTER, rastrum_test_boxes(&view, to_clip, boxes, 5, NULL));
    wall.memory_len--;
    GIVES(BUFFER_TOO_SHORT, rastrum_link_occluder(&wall));
    GIVES(BUFFER_TOO_SHORT, rastrum_draw_occluder(&view, &wall, to_clip));
    mesh.topology = RASTRUM_TOPOLOGY_TRIANGLE_STRIP;
    GIVES(UNSUPPORTED, rastrum_link_occluder(&wall));
    view.height++;
    GIVES(BUFFER_TOO_SHORT, rastrum_finish_occlusion(&view));
    view.height = 0;
    GIVES(SIZE_OUT_OF_RANGE, rastrum_clear_occlusion(&view));
    free(wall.memory), free(view.memory);
}

int main(void) {
    const size_t len = rastrum_frame_memory(WIDTH, HEIGHT, DRAW_COUNT, TRIANGLE_COUNT, 2);
    uint8_t *memory = calloc(len + 1, 1);
    frame = (RastrumFrame){
        .size = sizeof frame,
        .clear = &scene_clear,
        .draws = scene_draws(),
        .draw_count = DRAW_COUNT,
        .memory = memory + 1,
        .memory_len = len,
    };
    every_way_gives_the_same_bytes(RASTRUM_FORMAT_RGBA8, 0, 0);
    every_way_gives_the_same_bytes(RASTRUM_FORMAT_XRGB8888, 1, 0);
    every_way_gives_the_same_bytes(RASTRUM_FORMAT_BGRA8, 1, 1);
    every_way_gives_the_same_bytes(RASTRUM_FORMAT_RGB565, 0, 0);
    every_way_gives_the_same_bytes(RASTRUM_FORMAT_RGB565, 1, 0);
    formats_order_their_bytes();
    bad_input_is_refused();
    structs_of_other_versions_work();
    rubbish_in_padding_is_ignored();
    a_frame_leaves_its_memory_defined();
    a_wall_hides_boxes();
    free(memory);
    return EXIT_SUCCESS;
}
