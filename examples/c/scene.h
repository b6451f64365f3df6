// Three rings on a floor, behind a pane of glass. twin.rs is the same scene in Rust.
#ifndef SCENE_H
#define SCENE_H

#include "rastrum.h"

enum { WIDTH = 320, HEIGHT = 240, DRAW_COUNT = 7, TRIANGLE_COUNT = 4000 };

extern const RastrumClear scene_clear;

// Gives DRAW_COUNT draws, or null.
const RastrumDraw *scene_draws(void);

#endif
