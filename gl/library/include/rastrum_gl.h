// What rastrum's OpenGL has beyond GL/gl.h and GL/osmesa.h. Its manual is docs/opengl.md.
#ifndef RASTRUM_GL_H
#define RASTRUM_GL_H

#include <GL/osmesa.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// Names the allocator, before the first context is made. `allocate` gives null if it has no room.
// An alignment is a power of two, and at most 64. Both are called only from within a call of yours.
void rastrum_gl_set_allocator(void *(*allocate)(size_t size, size_t alignment),
                              void (*release)(void *memory, size_t size));

typedef struct RastrumGlExecutor {
    // Calls `task(argument)` on any threads, and returns once all those calls have.
    void (*run)(void *user, void (*task)(const void *argument), const void *argument);
    void *user;
    // How many of the calls may find work.
    uint32_t threads;
} RastrumGlExecutor;

// Shares a context's drawing among your threads, or with null stops that.
void GLAPIENTRY rastrum_gl_set_executor(OSMesaContext context, const RastrumGlExecutor *executor);

#ifdef __cplusplus
}
#endif

#endif
