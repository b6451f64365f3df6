// Draws a scene on threads of its own, and writes it to standard output as a PPM file.

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "scene.h"

enum { THREADS = 3 };

typedef struct {
    pthread_t id;
    const RastrumJobs *jobs;
    uint32_t count, number;
} Worker;

static void *work(void *own) {
    const Worker *worker = own;
    for (uint32_t job = worker->number; job < worker->count; job += THREADS) {
        rastrum_run_job(worker->jobs, job, worker->number);
    }
    return NULL;
}

// A real program would wake a pool that it already has.
static void run_jobs(void *user, const RastrumJobs *jobs, uint32_t count) {
    Worker *workers = user;
    uint32_t started = 0;
    for (; started < THREADS; started++) {
        Worker *worker = &workers[started];
        *worker = (Worker){.jobs = jobs, .count = count, .number = started};
        if (pthread_create(&worker->id, NULL, work, worker)) break;
    }
    while (started) pthread_join(workers[--started].id, NULL);
}

int main(void) {
    static uint32_t picture[HEIGHT][WIDTH], samples[4 * HEIGHT][WIDTH];
    static float depth[4 * HEIGHT][WIDTH];
    static uint8_t stencil[4 * HEIGHT][WIDTH];
    const RastrumTarget target = {
        .size = sizeof target,
        .width = WIDTH,
        .height = HEIGHT,
        .format = RASTRUM_FORMAT_RGBA8,
        .colour = {picture, sizeof picture, 0},
        .samples = {samples, sizeof samples, 0},
        .depth = {depth, sizeof depth, 0},
        .stencil = {stencil, sizeof stencil, 0},
    };

    Worker workers[THREADS];
    const size_t len = rastrum_frame_memory(WIDTH, HEIGHT, DRAW_COUNT, TRIANGLE_COUNT, THREADS);
    const RastrumFrame frame = {
        .size = sizeof frame,
        .clear = &scene_clear,
        .draws = scene_draws(),
        .draw_count = DRAW_COUNT,
        .memory = calloc(len, 1),
        .memory_len = len,
        .executor = run_jobs,
        .user = workers,
        .threads = THREADS,
    };
    const RastrumStatus status = rastrum_draw_frame(&target, &frame);
    free(frame.memory);
    if (status != RASTRUM_STATUS_OK) {
        fprintf(stderr, "error: %s\n", rastrum_status_text(status));
        return EXIT_FAILURE;
    }

    printf("P6\n%d %d\n255\n", WIDTH, HEIGHT);
    for (int i = 0; i < WIDTH * HEIGHT; i++) fwrite(&picture[i / WIDTH][i % WIDTH], 1, 3, stdout);
    return fflush(stdout) ? EXIT_FAILURE : EXIT_SUCCESS;
}
