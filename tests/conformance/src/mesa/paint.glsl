// The stages of `ours/shaders.rs`. What comes before this text says which stage it is to be.

#define COLOURS Colours { smooth vec4 perspective; noperspective vec4 linear; flat vec4 constant; }

#ifndef FRAGMENT
uniform mat4 to_clip;
uniform vec4 planes[6];
out float gl_ClipDistance[6];
out COLOURS made;

void give(vec4 position, vec4 colour) {
    gl_Position = position;
    made.perspective = made.linear = made.constant = colour;
}

void give_last(vec4 position, vec4 colour) {
#if IN_PIXELS
    position.w = 1.0;
#endif
    for (int i = 0; i < 6; i++) gl_ClipDistance[i] = dot(planes[i], position);
    give(to_clip * position, colour);
}
#endif

#ifdef VERTEX
layout(location = 0) in vec4 position;
layout(location = 1) in vec4 colour;
layout(location = 2) in vec4 shift;

void main() {
#ifdef EMITS
    give(position + shift, colour);
#else
    give_last(position + shift, colour);
#endif
}
#endif

#ifdef GEOMETRY
layout(TAKES) in;
layout(EMITS, max_vertices = 11) out;
in COLOURS given[];

void main() {
    for (int i = 0; i < gl_in.length(); i++) {
        vec4 centre = gl_in[i].gl_Position, colour = given[i].perspective;
        // OpenGL leaves open what becomes of vertices past the most.
        for (int corner = 0; corner < 4 && 4 * i + corner < 11; corner++) {
            vec2 side = vec2(corner % 2, corner / 2) * 2.0 - 1.0;
            give_last(centre + vec4(side * (8 + 4 * i) * centre.w / SIZE, 0.0, 0.0), colour);
            EmitVertex();
            colour = colour.gbar;
        }
        EndPrimitive();
    }
}
#endif

#ifdef FRAGMENT
uniform ivec4 scissor;
in COLOURS given;
layout(location = 0) out vec4 colour;
#if LAYERED
layout(location = 1) out vec4 vector;
layout(location = 2) out vec4 number;
layout(location = 3) out uint id;
#endif

void main() {
    colour = SHOWN;
#if SCISSORED
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    if (any(lessThan(pixel, scissor.xy)) || any(greaterThanEqual(pixel, scissor.zw))) discard;
#endif
#if CUTOUT
    if ((int(gl_FragCoord.x) + int(gl_FragCoord.y)) % 4 == 0) discard;
    gl_FragDepth = clamp(colour.r, 0.0, 1.0);
#endif
#if LAYERED
    vector = colour * 3.0 - 1.0;
    number = vec4(colour.g * -4.0, 0.0, 0.0, 1.0);
    uvec2 bytes = uvec2(round(given.constant.rg * 255.0));
    id = bytes.r << 24 | bytes.g;
#endif
}
#endif
