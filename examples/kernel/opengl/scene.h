#ifndef SCENE_H
#define SCENE_H

#include <stddef.h>
#include <stdint.h>

enum { SCENE_WIDTH = 320, SCENE_HEIGHT = 240 };

// Draws words that read 0xAARRGGBB, from the top row down, with no memory but `heap`. Gives the name
// of the renderer, or null.
const char *draw_scene(uint32_t *pixels, void *heap, size_t heap_size);

#endif
