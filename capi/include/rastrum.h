/* rastrum: a software 3D rasterizer. MIT OR Apache-2.0. Its manual is docs/c.md.
 *
 * Every struct with a `size` field can grow. Set `size` to its `sizeof`, and leave zero in the
 * fields that you do not need: zero is each one's default. The library keeps no pointer after a call
 * returns, and allocates nothing. */

#ifndef RASTRUM_H
#define RASTRUM_H

/* cbindgen writes this file from capi/src. */

#include <stddef.h>
#include <stdint.h>

// The version of this header: 10000 times the major number, 100 times the minor, and the patch.
#define RASTRUM_VERSION 100

// How a call ended. After any but `RASTRUM_STATUS_OK`, no pixel has been written.
enum RastrumStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // It did its work.
    RASTRUM_STATUS_OK = 0,
    // A pointer that is needed is null.
    RASTRUM_STATUS_NULL_POINTER = 1,
    // A value is not one of its enum's.
    RASTRUM_STATUS_INVALID_ENUM = 2,
    // A struct's `size` is not set, or differs within an array.
    RASTRUM_STATUS_INVALID_STRUCT_SIZE = 3,
    // This build, this CPU or this version lacks what was asked for.
    RASTRUM_STATUS_UNSUPPORTED = 4,
    // A number is outside the range that its field or parameter states.
    RASTRUM_STATUS_OUT_OF_RANGE = 5,
    // A width or height is zero or above 16384.
    RASTRUM_STATUS_SIZE_OUT_OF_RANGE = 6,
    // Memory is shorter than what it has to hold.
    RASTRUM_STATUS_BUFFER_TOO_SHORT = 7,
    // Rows would overlap.
    RASTRUM_STATUS_STRIDE_TOO_SHORT = 8,
    // Memory, or a stride, is not aligned for its elements.
    RASTRUM_STATUS_MISALIGNED = 9,
    // A target does not lie inside its frame.
    RASTRUM_STATUS_WINDOW_OUTSIDE_FRAME = 10,
    // An index names a vertex that the mesh does not have.
    RASTRUM_STATUS_INDEX_OUT_OF_RANGE = 11,
    // There are more than eight lights.
    RASTRUM_STATUS_TOO_MANY_LIGHTS = 12,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum RastrumStatus RastrumStatus;
#else
typedef uint32_t RastrumStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How the texels of one level are combined.
enum RastrumFilter
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Two on each axis.
    RASTRUM_FILTER_LINEAR = 0,
    // One.
    RASTRUM_FILTER_NEAREST = 1,
    // Four on each axis, by a Catmull-Rom spline.
    RASTRUM_FILTER_CUBIC = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum RastrumFilter RastrumFilter;
#else
typedef uint32_t RastrumFilter;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Which levels a texture has, and how they are read.
enum RastrumMipmaps
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // It has only the full size.
    RASTRUM_MIPMAPS_OFF = 0,
    // It has all, and the closest is read.
    RASTRUM_MIPMAPS_NEAREST = 1,
    // It has all, and the two closest are mixed.
    RASTRUM_MIPMAPS_LINEAR = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum RastrumMipmaps RastrumMipmaps;
#else
typedef uint32_t RastrumMipmaps;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a coordinate outside 0 to 1 reads, as in OpenGL.
enum RastrumWrap
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    RASTRUM_WRAP_REPEAT = 0,
    RASTRUM_WRAP_MIRROR = 1,
    RASTRUM_WRAP_CLAMP_TO_EDGE = 2,
    RASTRUM_WRAP_CLAMP_TO_BORDER = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum RastrumWrap RastrumWrap;
#else
typedef uint32_t RastrumWrap;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How colours are stored.
enum RastrumFormat
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // The bytes red, green, blue, alpha, aligned to four.
    RASTRUM_FORMAT_RGBA8 = 0,
    // The bytes blue, green, red, alpha, aligned to four.
    RASTRUM_FORMAT_BGRA8 = 1,
    // A `uint32_t` that reads 0x00RRGGBB.
    RASTRUM_FORMAT_XRGB8888 = 2,
    // A `uint16_t` with red in its high five bits, green in six and blue in the low five.
    RASTRUM_FORMAT_RGB565 = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum RastrumFormat RastrumFormat;
#else
typedef uint32_t RastrumFormat;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a mesh's indices are.
enum RastrumIndexType
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // There are none: each vertex is used once, in order.
    RASTRUM_INDEX_TYPE_NONE = 0,
    // Each is a `uint16_t`.
    RASTRUM_INDEX_TYPE_U16 = 1,
    // Each is a `uint32_t`.
    RASTRUM_INDEX_TYPE_U32 = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum RastrumIndexType RastrumIndexType;
#else
typedef uint32_t RastrumIndexType;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The primitives that a run of vertices makes, as in OpenGL.
enum RastrumTopology
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    RASTRUM_TOPOLOGY_TRIANGLES = 0,
    RASTRUM_TOPOLOGY_TRIANGLE_STRIP = 1,
    RASTRUM_TOPOLOGY_TRIANGLE_FAN = 2,
    RASTRUM_TOPOLOGY_POLYGON = 3,
    RASTRUM_TOPOLOGY_LINES = 4,
    RASTRUM_TOPOLOGY_LINE_STRIP = 5,
    RASTRUM_TOPOLOGY_LINE_LOOP = 6,
    RASTRUM_TOPOLOGY_POINTS = 7,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum RastrumTopology RastrumTopology;
#else
typedef uint32_t RastrumTopology;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a relief map holds.
enum RastrumRelief
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Normals along the mesh's tangents, as Blender bakes them.
    RASTRUM_RELIEF_TANGENT_NORMALS = 0,
    // Normals in the mesh's space.
    RASTRUM_RELIEF_OBJECT_NORMALS = 1,
    // Heights, in red.
    RASTRUM_RELIEF_HEIGHTS = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum RastrumRelief RastrumRelief;
#else
typedef uint32_t RastrumRelief;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a vertex's colour does: it multiplies the material's ambient and diffuse colours and its
// opacity, or it replaces some, as by `glColorMaterial`.
enum RastrumVertexColour
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    RASTRUM_VERTEX_COLOUR_TINT = 0,
    RASTRUM_VERTEX_COLOUR_IGNORED = 1,
    RASTRUM_VERTEX_COLOUR_AMBIENT = 2,
    RASTRUM_VERTEX_COLOUR_DIFFUSE = 3,
    RASTRUM_VERTEX_COLOUR_AMBIENT_AND_DIFFUSE = 4,
    RASTRUM_VERTEX_COLOUR_SPECULAR = 5,
    RASTRUM_VERTEX_COLOUR_EMISSION = 6,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum RastrumVertexColour RastrumVertexColour;
#else
typedef uint32_t RastrumVertexColour;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The shape of a light.
enum RastrumLightKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Parallel, from infinitely far away.
    RASTRUM_LIGHT_KIND_DIRECTIONAL = 0,
    // In all directions.
    RASTRUM_LIGHT_KIND_POINT = 1,
    // In a cone.
    RASTRUM_LIGHT_KIND_SPOT = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum RastrumLightKind RastrumLightKind;
#else
typedef uint32_t RastrumLightKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How the angles at a surface become brightness.
enum RastrumLightModel
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // OpenGL's.
    RASTRUM_LIGHT_MODEL_BLINN_PHONG = 0,
    // With highlights by the mirrored ray.
    RASTRUM_LIGHT_MODEL_PHONG = 1,
    // With no highlights.
    RASTRUM_LIGHT_MODEL_LAMBERT = 2,
    // Light reaches round to the far side.
    RASTRUM_LIGHT_MODEL_HALF_LAMBERT = 3,
    // In steps.
    RASTRUM_LIGHT_MODEL_TOON = 4,
    // The diffuse colour shows in full, with no need of lights or normals.
    RASTRUM_LIGHT_MODEL_UNLIT = 5,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum RastrumLightModel RastrumLightModel;
#else
typedef uint32_t RastrumLightModel;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How fog thickens with the distance from the eye, as in OpenGL.
enum RastrumFog
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    RASTRUM_FOG_OFF = 0,
    RASTRUM_FOG_LINEAR = 1,
    RASTRUM_FOG_EXP = 2,
    RASTRUM_FOG_EXP2 = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum RastrumFog RastrumFog;
#else
typedef uint32_t RastrumFog;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The ready-made shaders.
enum RastrumShading
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // All of the material and the lighting, at each pixel.
    RASTRUM_SHADING_MATERIAL = 0,
    // The same with light worked out at the vertices, where a relief has no effect.
    RASTRUM_SHADING_MATERIAL_PER_VERTEX = 1,
    // The same with the normal of each triangle's plane.
    RASTRUM_SHADING_MATERIAL_PER_FACE = 2,
    // Quicker, at each pixel. It takes one directional light, and reads only that light's ambient
    // and diffuse colours, the eye, the ambient light, and the material's colours and diffuse map.
    // The light and the eye are in the mesh's space.
    RASTRUM_SHADING_BLINN_PHONG = 3,
    // The same, at each vertex.
    RASTRUM_SHADING_GOURAUD = 4,
    // The callback.
    RASTRUM_SHADING_CALLBACK = 5,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum RastrumShading RastrumShading;
#else
typedef uint32_t RastrumShading;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What the positions that `to_clip` gives mean.
enum RastrumCoordinates
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // OpenGL's clip space.
    RASTRUM_COORDINATES_CLIP = 0,
    // The same, but depth runs from 0 to 1.
    RASTRUM_COORDINATES_CLIP_DEPTH_FROM_ZERO = 1,
    // x and y count pixels from the viewport's top left, and z runs from 0 to 1.
    RASTRUM_COORDINATES_PIXELS = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum RastrumCoordinates RastrumCoordinates;
#else
typedef uint32_t RastrumCoordinates;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The order of a front face's corners in the picture.
enum RastrumWinding
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    RASTRUM_WINDING_COUNTER_CLOCKWISE = 0,
    RASTRUM_WINDING_CLOCKWISE = 1,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum RastrumWinding RastrumWinding;
#else
typedef uint32_t RastrumWinding;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Which faces are dropped.
enum RastrumCull
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    RASTRUM_CULL_NONE = 0,
    RASTRUM_CULL_FRONT = 1,
    RASTRUM_CULL_BACK = 2,
    RASTRUM_CULL_FRONT_AND_BACK = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum RastrumCull RastrumCull;
#else
typedef uint32_t RastrumCull;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How a face is drawn.
enum RastrumPolygonMode
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    RASTRUM_POLYGON_MODE_FILL = 0,
    RASTRUM_POLYGON_MODE_LINE = 1,
    RASTRUM_POLYGON_MODE_POINT = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum RastrumPolygonMode RastrumPolygonMode;
#else
typedef uint32_t RastrumPolygonMode;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How a new value must compare with the stored one, or with a reference.
enum RastrumCompare
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // The test is turned off.
    RASTRUM_COMPARE_OFF = 0,
    RASTRUM_COMPARE_NEVER = 1,
    RASTRUM_COMPARE_LESS = 2,
    RASTRUM_COMPARE_EQUAL = 3,
    RASTRUM_COMPARE_LESS_EQUAL = 4,
    RASTRUM_COMPARE_GREATER = 5,
    RASTRUM_COMPARE_NOT_EQUAL = 6,
    RASTRUM_COMPARE_GREATER_EQUAL = 7,
    RASTRUM_COMPARE_ALWAYS = 8,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum RastrumCompare RastrumCompare;
#else
typedef uint32_t RastrumCompare;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What becomes of a stored stencil value.
enum RastrumStencilOperation
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    RASTRUM_STENCIL_OPERATION_KEEP = 0,
    RASTRUM_STENCIL_OPERATION_ZERO = 1,
    RASTRUM_STENCIL_OPERATION_REPLACE = 2,
    RASTRUM_STENCIL_OPERATION_INCREMENT = 3,
    RASTRUM_STENCIL_OPERATION_DECREMENT = 4,
    RASTRUM_STENCIL_OPERATION_INVERT = 5,
    RASTRUM_STENCIL_OPERATION_INCREMENT_WRAP = 6,
    RASTRUM_STENCIL_OPERATION_DECREMENT_WRAP = 7,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum RastrumStencilOperation RastrumStencilOperation;
#else
typedef uint32_t RastrumStencilOperation;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What the source or the destination is multiplied by.
enum RastrumBlendFactor
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    RASTRUM_BLEND_FACTOR_ZERO = 0,
    RASTRUM_BLEND_FACTOR_ONE = 1,
    RASTRUM_BLEND_FACTOR_SOURCE_COLOUR = 2,
    RASTRUM_BLEND_FACTOR_ONE_MINUS_SOURCE_COLOUR = 3,
    RASTRUM_BLEND_FACTOR_DESTINATION_COLOUR = 4,
    RASTRUM_BLEND_FACTOR_ONE_MINUS_DESTINATION_COLOUR = 5,
    RASTRUM_BLEND_FACTOR_SOURCE_ALPHA = 6,
    RASTRUM_BLEND_FACTOR_ONE_MINUS_SOURCE_ALPHA = 7,
    RASTRUM_BLEND_FACTOR_DESTINATION_ALPHA = 8,
    RASTRUM_BLEND_FACTOR_ONE_MINUS_DESTINATION_ALPHA = 9,
    RASTRUM_BLEND_FACTOR_CONSTANT_COLOUR = 10,
    RASTRUM_BLEND_FACTOR_ONE_MINUS_CONSTANT_COLOUR = 11,
    RASTRUM_BLEND_FACTOR_CONSTANT_ALPHA = 12,
    RASTRUM_BLEND_FACTOR_ONE_MINUS_CONSTANT_ALPHA = 13,
    RASTRUM_BLEND_FACTOR_SOURCE_ALPHA_SATURATE = 14,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum RastrumBlendFactor RastrumBlendFactor;
#else
typedef uint32_t RastrumBlendFactor;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How a fragment, the source, is joined with the stored colour, the destination.
enum RastrumBlendOperation
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // The source replaces the destination.
    RASTRUM_BLEND_OPERATION_OFF = 0,
    RASTRUM_BLEND_OPERATION_ADD = 1,
    RASTRUM_BLEND_OPERATION_SUBTRACT = 2,
    RASTRUM_BLEND_OPERATION_REVERSE_SUBTRACT = 3,
    RASTRUM_BLEND_OPERATION_MIN = 4,
    RASTRUM_BLEND_OPERATION_MAX = 5,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum RastrumBlendOperation RastrumBlendOperation;
#else
typedef uint32_t RastrumBlendOperation;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// An instruction set. All give the same bytes.
enum RastrumSimd
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // The fastest that the CPU says it has.
    RASTRUM_SIMD_FASTEST = 0,
    // One pixel at a time.
    RASTRUM_SIMD_SCALAR = 1,
    // SSE2, NEON or WebAssembly SIMD.
    RASTRUM_SIMD_PORTABLE = 2,
    // AVX2.
    RASTRUM_SIMD_AVX2 = 3,
    // AVX-512.
    RASTRUM_SIMD_AVX512 = 4,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum RastrumSimd RastrumSimd;
#else
typedef uint32_t RastrumSimd;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a projection does with depth.
enum RastrumClipDepth
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // OpenGL's, as `rastrum_perspective` makes it.
    RASTRUM_CLIP_DEPTH_MINUS_ONE_TO_ONE = 0,
    // Direct3D's, Metal's and Vulkan's.
    RASTRUM_CLIP_DEPTH_ZERO_TO_ONE = 1,
    // 1 is near, and 0 is far.
    RASTRUM_CLIP_DEPTH_REVERSED = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum RastrumClipDepth RastrumClipDepth;
#else
typedef uint32_t RastrumClipDepth;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A batch of jobs that may run in any order, and at the same time.
typedef struct RastrumJobs RastrumJobs;

// A picture that is read in place. v = 0 is its first row.
typedef struct RastrumTexture {
    // `sizeof (RastrumTexture)`.
    size_t size;
    // The bytes red, green, blue and alpha of each texel, with no gap between rows or levels.
    const void *texels;
    // How many bytes there are.
    size_t len;
    // That of the first level.
    uint32_t width;
    // That of the first level.
    uint32_t height;
    // Where a texel is larger than a pixel.
    RastrumFilter magnify;
    // Where a texel is smaller than a pixel.
    RastrumFilter minify;
    // See `rastrum_generate_mipmaps`.
    RastrumMipmaps mipmaps;
    // Across.
    RastrumWrap wrap_u;
    // Down.
    RastrumWrap wrap_v;
    // What is added to the level of detail.
    float level_bias;
    // Red, green, blue and alpha outside a texture that is clamped to its border.
    float border[4];
    // The most samples that are averaged along a slanted surface, up to 16.
    uint8_t anisotropy;
    // Not zero to decode colours from sRGB before they are filtered.
    uint8_t srgb;
} RastrumTexture;

// Rows of pixels, from top to bottom.
typedef struct RastrumBuffer {
    // The first row, or null for no buffer.
    void *bytes;
    // How many bytes there are.
    size_t len;
    // The bytes from one row to the next, or zero if there is no gap. Gaps are neither read nor
    // written, so another thread may draw there.
    size_t stride;
} RastrumBuffer;

// The buffers that draws write to, which must not overlap: a whole frame, or a strip of one.
typedef struct RastrumTarget {
    // `sizeof (RastrumTarget)`.
    size_t size;
    // The picture.
    struct RastrumBuffer colour;
    // Optional: a `float` for each pixel, or with RGB565 a `uint16_t`.
    struct RastrumBuffer depth;
    // Optional: a byte for each pixel.
    struct RastrumBuffer stencil;
    // Optional: colours for four samples of each pixel, which smooth edges. This buffer and those of
    // depth and stencil then have `4 * height` rows. It needs 32-bit colours and a depth buffer.
    struct RastrumBuffer samples;
    // The columns of the buffers.
    uint32_t width;
    // The rows of the picture.
    uint32_t height;
    // For a strip, the columns of the whole frame.
    uint32_t frame_width;
    // For a strip, the rows of the whole frame.
    uint32_t frame_height;
    // For a strip, its first column in the frame.
    uint32_t x;
    // For a strip, its first row in the frame.
    uint32_t y;
    // That of `colour` and `samples`.
    RastrumFormat format;
} RastrumTarget;

// Pixels, counted from the frame's top left.
typedef struct RastrumRect {
    // The first column.
    int32_t x;
    // The first row.
    int32_t y;
    // The number of columns.
    uint32_t width;
    // The number of rows.
    uint32_t height;
} RastrumRect;

// What to fill a target with. By default all its buffers are cleared, and depth to the far plane.
typedef struct RastrumClear {
    // `sizeof (RastrumClear)`.
    size_t size;
    // Optional: only these pixels are cleared.
    const struct RastrumRect *scissor;
    // Optional: a depth from 0 to 1, in place of 1.
    const float *depth;
    // Red, green, blue and alpha.
    float colour[4];
    // Not zero for each channel that is left as it is.
    uint8_t keep_colour[4];
    // Not zero to leave the depth buffer as it is.
    uint8_t keep_depth;
    // The stencil value.
    uint8_t stencil;
    // The bits of the stencil that are left as they are.
    uint8_t keep_stencil;
} RastrumClear;

// A few `float`s of each vertex. They need not be aligned.
typedef struct RastrumAttribute {
    // Those of the first vertex, or null if the mesh lacks this attribute.
    const void *first;
    // The bytes from one vertex to the next, or zero if there is no gap.
    size_t stride;
} RastrumAttribute;

// Vertices, and the order in which they are used. The indices are checked at each draw.
typedef struct RastrumMesh {
    // `sizeof (RastrumMesh)`.
    size_t size;
    // x, y and z.
    struct RastrumAttribute positions;
    // Optional: x, y and z, of any length.
    struct RastrumAttribute normals;
    // Optional: u and v.
    struct RastrumAttribute uvs;
    // Optional: x, y, z, and the sign that makes `normal x tangent` the bitangent.
    struct RastrumAttribute tangents;
    // Optional: red, green, blue and alpha. White by default.
    struct RastrumAttribute colours;
    // The indices, unless `index_type` says that there are none.
    const void *indices;
    // How many vertices each attribute has.
    uint32_t vertex_count;
    // How many indices there are.
    uint32_t index_count;
    // What they are.
    RastrumIndexType index_type;
    // What the vertices make.
    RastrumTopology topology;
    // What is added to each index.
    int32_t base_vertex;
    // Not zero if the greatest value of the indices' type starts a new run of vertices.
    uint32_t restarts;
} RastrumMesh;

// How a surface reflects light. Each map is optional, and multiplies what it is named for.
typedef struct RastrumMaterial {
    // `sizeof (RastrumMaterial)`.
    size_t size;
    // It also serves for the ambient colour if that has no map. Its alpha multiplies the opacity.
    const struct RastrumTexture *diffuse_map;
    // Colours.
    const struct RastrumTexture *ambient_map;
    // Colours.
    const struct RastrumTexture *specular_map;
    // Colours.
    const struct RastrumTexture *emission_map;
    // In red.
    const struct RastrumTexture *shininess_map;
    // In red.
    const struct RastrumTexture *opacity_map;
    // In red, the share of the ambient light that reaches the surface.
    const struct RastrumTexture *occlusion_map;
    // Bends the normals.
    const struct RastrumTexture *relief_map;
    // What that holds.
    RastrumRelief relief;
    // A factor for the slopes of tangent normals, or the height of white. Zero stands for one.
    float relief_scale;
    // The colour under ambient light.
    float ambient[3];
    // The colour under direct light.
    float diffuse[3];
    // The colour of highlights.
    float specular[3];
    // The light that it gives off.
    float emission[3];
    // The exponent of highlights.
    float shininess;
    // One less the alpha of its fragments.
    float transparency;
    // What the mesh's colours do.
    RastrumVertexColour vertex_colour;
} RastrumMaterial;

// One light. Its colours are red, green and blue.
typedef struct RastrumLight {
    // `sizeof (RastrumLight)`.
    size_t size;
    // Its shape.
    RastrumLightKind kind;
    // Where it is. For a directional light, the direction towards it.
    float position[3];
    // The colour that reaches a surface whichever way that faces.
    float ambient[3];
    // The colour that lights a matte surface.
    float diffuse[3];
    // The colour of its highlights.
    float specular[3];
    // At distance d it is divided by `[0] + [1] * d + [2] * d * d`, unless all three are zero.
    float attenuation[3];
    // Where a spot light shines.
    float direction[3];
    // The radians from that direction to the cone's edge.
    float cut_off;
    // Within the cone it falls off by the cosine, to this power.
    float exponent;
} RastrumLight;

// The lights of a scene, its eye and its fog, all in one space.
typedef struct RastrumLighting {
    // `sizeof (RastrumLighting)`.
    size_t size;
    // An array.
    const struct RastrumLight *lights;
    // How many there are, up to eight.
    uint32_t light_count;
    // From where highlights and fog are seen.
    float eye[3];
    // The ambient light that belongs to no light.
    float ambient[3];
    // How angles become brightness.
    RastrumLightModel model;
    // How fog thickens.
    RastrumFog fog;
    // Red, green and blue.
    float fog_colour[3];
    // Where linear fog begins.
    float fog_start;
    // Where linear fog is opaque.
    float fog_end;
    // That of the other kinds.
    float fog_density;
    // The toon model's steps. Zero stands for three.
    uint8_t bands;
    // Not zero if `eye` is the unit vector towards a viewer who is infinitely far away.
    uint8_t distant_eye;
    // Not zero to light back faces with the normal reversed, and with the back material.
    uint8_t two_sided;
    // Not zero if the diffuse map tints the highlights.
    uint8_t tinted_highlights;
} RastrumLighting;

// A 4 x 4 matrix, column by column, as OpenGL has it.
typedef struct RastrumMatrix {
    // `columns[3]` holds the translation.
    float columns[4][4];
} RastrumMatrix;

// A mesh's attributes, interpolated to a pixel's centre. Later versions may add fields.
typedef struct RastrumFragment {
    // The pixel's centre from the frame's top left, its depth, and one over clip w.
    float pixel[4];
    // In the mesh's space.
    float position[3];
    // In the mesh's space, and not normalised.
    float normal[3];
    // In the mesh's space, and not normalised.
    float tangent[4];
    // Red, green, blue and alpha.
    float colour[4];
    // The texture coordinate.
    float uv[2];
    // Its change towards the next pixel to the right.
    float uv_dx[2];
    // Its change towards the next row down.
    float uv_dy[2];
    // One if the primitive faces the viewer, and else zero.
    uint32_t front_facing;
} RastrumFragment;

// Writes a fragment's red, green, blue and alpha to `colour`, and returns zero to discard it.
//
// It must depend on its input alone, and must return. It runs in any order, on all of a frame's
// threads, and also for pixels that are not drawn, whose numbers may be out of range or NaN.
typedef uint32_t (*RastrumFragmentCallback)(void *user,
                                            const struct RastrumFragment *fragment,
                                            float *colour);

// What places a mesh's vertices and colours its fragments.
typedef struct RastrumShader {
    // `sizeof (RastrumShader)`.
    size_t size;
    // For all but a callback.
    const struct RastrumMaterial *material;
    // Optional: the colours of back faces, under two-sided lighting.
    const struct RastrumMaterial *back_material;
    // For all but a callback.
    const struct RastrumLighting *lighting;
    // Optional: takes the mesh to the space of the lighting. By default that is the mesh's own.
    const struct RastrumMatrix *to_world;
    // For `RASTRUM_SHADING_CALLBACK`.
    RastrumFragmentCallback callback;
    // What the callback is given.
    void *user;
    // Takes the mesh to clip space.
    struct RastrumMatrix to_clip;
    // Which shader runs.
    RastrumShading shading;
    // Not zero to encode a material shader's colours as sRGB.
    uint32_t srgb_output;
} RastrumShader;

// The stencil test of one face, and what it leaves in the buffer.
typedef struct RastrumStencil {
    // How the reference must compare with the stored value.
    RastrumCompare compare;
    // What happens where this test fails.
    RastrumStencilOperation fail;
    // What happens where it passes, and the depth test fails.
    RastrumStencilOperation depth_fail;
    // What happens where both pass.
    RastrumStencilOperation pass;
    // What is compared, and what a replacement stores.
    uint8_t reference;
    // The bits that are not compared.
    uint8_t ignore;
    // The bits that never change.
    uint8_t keep;
} RastrumStencil;

// An operation on the source and the destination, each times its factor.
typedef struct RastrumBlendEquation {
    // What the source is multiplied by.
    RastrumBlendFactor source;
    // How the products are joined.
    RastrumBlendOperation operation;
    // What the destination is multiplied by.
    RastrumBlendFactor destination;
} RastrumBlendEquation;

// Everything about a draw that is not its mesh or its shader. The defaults are OpenGL's.
typedef struct RastrumState {
    // `sizeof (RastrumState)`.
    size_t size;
    // Optional: the pixels that clip space maps to. The whole frame by default.
    const struct RastrumRect *viewport;
    // Optional: only these pixels are drawn.
    const struct RastrumRect *scissor;
    // Optional: the two depths of the near and the far plane. 0 and 1 by default.
    const float *depth_range;
    // Four numbers for each plane, in clip space. What has a negative dot product is cut off.
    const float *clip_planes;
    // How many there are, up to six.
    uint32_t clip_plane_count;
    // What positions mean.
    RastrumCoordinates coordinates;
    // Which faces are the front.
    RastrumWinding front_face;
    // Which faces are dropped.
    RastrumCull cull;
    // How front faces are drawn.
    RastrumPolygonMode front_mode;
    // How back faces are drawn.
    RastrumPolygonMode back_mode;
    // How many times a polygon's slope is added to its depth.
    float offset_factor;
    // How many of the depth buffer's least steps are added to a polygon's depth.
    float offset_units;
    // The side of a point in pixels. Zero stands for one.
    float point_size;
    // The width of a line in pixels. Zero stands for one.
    float line_width;
    // How a fragment's alpha must compare with `alpha_reference`.
    RastrumCompare alpha_test;
    // From 0 to 1.
    float alpha_reference;
    // For front faces, lines and points.
    struct RastrumStencil stencil;
    // For back faces. While its test is off, they use `stencil`.
    struct RastrumStencil back_stencil;
    // How a fragment's depth must compare with the stored one. While it is off, none is stored.
    RastrumCompare depth_test;
    // For red, green and blue.
    struct RastrumBlendEquation blend;
    // For alpha. While its operation is off, alpha uses `blend`.
    struct RastrumBlendEquation alpha_blend;
    // What the constant factors read.
    float blend_constant[4];
    // Not zero for each of red, green, blue and alpha that is not written.
    uint8_t keep_colour[4];
    // Not zero if depth is not written.
    uint8_t keep_depth;
    // Not zero to round colours by a 4 x 4 ordered dither.
    uint8_t dither;
    // Not zero to put all of a pixel's samples at its centre.
    uint8_t centre_samples;
} RastrumState;

// A mesh, with the shader and the state to draw it with.
typedef struct RastrumDraw {
    // `sizeof (RastrumDraw)`.
    size_t size;
    // What is drawn.
    const struct RastrumMesh *mesh;
    // How it looks.
    const struct RastrumShader *shader;
    // Optional.
    const struct RastrumState *state;
} RastrumDraw;

// Calls `rastrum_run_job` for each job below `count`, and returns once all those calls have. Jobs
// that it leaves out are run afterwards, on the frame's own thread.
typedef void (*RastrumExecutor)(void *user, const struct RastrumJobs *jobs, uint32_t count);

// A list of draws, and the memory and threads to draw it with.
typedef struct RastrumFrame {
    // `sizeof (RastrumFrame)`.
    size_t size;
    // Optional: each tile is cleared just before it is drawn.
    const struct RastrumClear *clear;
    // An array. The result is that of drawing them in order.
    const struct RastrumDraw *draws;
    // How many there are.
    size_t draw_count;
    // Scratch memory, zeroed before its first use, as by `calloc`. It holds nothing between frames.
    void *memory;
    // Its bytes: see `rastrum_frame_memory`.
    size_t memory_len;
    // Optional: shares the jobs among your threads.
    RastrumExecutor executor;
    // What the executor is given.
    void *user;
    // How many jobs the executor may run at a time. Zero stands for one.
    uint32_t threads;
    // The instruction set.
    RastrumSimd simd;
    // Not zero if nothing reads the depth buffer afterwards, which saves writing it.
    uint32_t discard_depth;
} RastrumFrame;

// A point or a direction.
typedef struct RastrumVector {
    float x;
    float y;
    float z;
} RastrumVector;

// A mesh that hides what is behind it.
typedef struct RastrumOccluder {
    // `sizeof (RastrumOccluder)`.
    size_t size;
    // A list of triangles, with no base vertex and no restarts. Only its positions count.
    const struct RastrumMesh *mesh;
    // Where `rastrum_link_occluder` keeps each triangle's neighbours.
    void *memory;
    // Its bytes: see `rastrum_occluder_memory`.
    size_t memory_len;
    // How a front face is wound.
    RastrumWinding front_face;
    // Not zero if back faces hide things too.
    uint32_t two_sided;
} RastrumOccluder;

// A small depth buffer for occlusion culling, and its hierarchy. For each frame: clear it, draw the
// occluders, finish it, and test boxes.
typedef struct RastrumOcclusion {
    // `sizeof (RastrumOcclusion)`.
    size_t size;
    // Zeroed before its first use, as by `calloc`. It starts with a `float` for each pixel.
    void *memory;
    // Its bytes: see `rastrum_occlusion_memory`.
    size_t memory_len;
    // The columns.
    uint32_t width;
    // The rows.
    uint32_t height;
    // That of every `to_clip`.
    RastrumClipDepth clip_depth;
    // The instruction set.
    RastrumSimd simd;
} RastrumOcclusion;

// A box whose sides lie along the axes.
typedef struct RastrumBounds {
    // The least x, y and z.
    float min[3];
    // The greatest.
    float max[3];
} RastrumBounds;

// Is told where the library failed. `file` has `file_len` bytes, and no zero after them.
typedef void (*RastrumPanicHandler)(const char *file, size_t file_len, uint32_t line);

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Writes a texture's red, green, blue and alpha at `uv` to `colour`. The two changes of `uv`, as a
// fragment has them, choose the level.
RastrumStatus rastrum_sample(const struct RastrumTexture *texture,
                             const float *uv,
                             const float *uv_dx,
                             const float *uv_dy,
                             float *colour);

// Fills a target's buffers. A null `clear` has the defaults.
RastrumStatus rastrum_clear(const struct RastrumTarget *target, const struct RastrumClear *clear);

// Draws at once, one pixel at a time, with no memory but the stack. That suits firmware;
// `rastrum_draw_frame` gives the same bytes many times as fast.
RastrumStatus rastrum_draw(const struct RastrumTarget *target, const struct RastrumDraw *draw);

// The bytes of memory for a frame of so many draws and threads, into a target of this size.
//
// `triangles` is a guess at their sum. A frame that has more takes several passes, and gives the
// same bytes.
size_t rastrum_frame_memory(uint32_t width,
                            uint32_t height,
                            size_t draws,
                            size_t triangles,
                            uint32_t threads);

// Checks all the draws, then draws them in SIMD. This is the fastest way to draw.
RastrumStatus rastrum_draw_frame(const struct RastrumTarget *target,
                                 const struct RastrumFrame *frame);

// Runs a job with the scratch memory of `thread`, which is below the frame's `threads`. Calls that
// run at the same time must differ in both numbers. A job that has been run does nothing.
RastrumStatus rastrum_run_job(const struct RastrumJobs *jobs, uint32_t job, uint32_t thread);

// The matrix that does `right`, and then `left`.
struct RastrumMatrix rastrum_multiply(struct RastrumMatrix left, struct RastrumMatrix right);

// Moves by an offset.
struct RastrumMatrix rastrum_translation(struct RastrumVector offset);

// Multiplies each axis by its factor.
struct RastrumMatrix rastrum_scaling(struct RastrumVector factors);

// Turns counter-clockwise, as seen from the axis's tip.
struct RastrumMatrix rastrum_rotation(struct RastrumVector axis, float radians);

// As `gluLookAt`.
struct RastrumMatrix rastrum_look_at(struct RastrumVector eye,
                                     struct RastrumVector target,
                                     struct RastrumVector up);

// As `gluPerspective`, but the vertical field of view is in radians.
struct RastrumMatrix rastrum_perspective(float fov, float aspect, float z_near, float z_far);

// As `glOrtho`.
struct RastrumMatrix rastrum_orthographic(float left,
                                          float right,
                                          float bottom,
                                          float top,
                                          float z_near,
                                          float z_far);

// The bytes of memory for a `RastrumOcclusion` of this size.
size_t rastrum_occlusion_memory(uint32_t width, uint32_t height);

// The bytes of memory for a `RastrumOccluder` of so many triangles.
size_t rastrum_occluder_memory(size_t triangles);

// Finds the triangles that share an edge, by their positions. Do this once, before it is drawn.
RastrumStatus rastrum_link_occluder(const struct RastrumOccluder *occluder);

// Removes all occluders.
RastrumStatus rastrum_clear_occlusion(const struct RastrumOcclusion *occlusion);

// Draws an occluder so that it hides no more than it would in a frame of any size.
RastrumStatus rastrum_draw_occluder(const struct RastrumOcclusion *occlusion,
                                    const struct RastrumOccluder *occluder,
                                    struct RastrumMatrix to_clip);

// Builds the hierarchy, after the last occluder.
RastrumStatus rastrum_finish_occlusion(const struct RastrumOcclusion *occlusion);

// Sets `visible[i]` to 1 if any of `boxes[i]` may be seen, and to 0 if it is hidden or out of view.
// Any number of threads may do this at once.
RastrumStatus rastrum_test_boxes(const struct RastrumOcclusion *occlusion,
                                 struct RastrumMatrix to_clip,
                                 const struct RastrumBounds *boxes,
                                 size_t count,
                                 uint8_t *visible);

// Sets the function that is called if the library finds a bug in itself, or null for none. It need
// not return. If it does, the library calls `abort`, or without an operating system spins.
void rastrum_set_panic_handler(RastrumPanicHandler handler);

// A sentence in English about a status. It is never null, and lives as long as the library.
const char *rastrum_status_text(RastrumStatus status);

// Averages a target's samples into its picture, after the last `rastrum_draw`. A frame does this
// itself.
RastrumStatus rastrum_resolve(const struct RastrumTarget *target);

// The bytes that all levels of a texture take, about a third more than the first.
size_t rastrum_mipmap_len(uint32_t width, uint32_t height);

// Fills in the smaller levels behind the first, which is at the start of `len` bytes. If `srgb` is
// not zero, it averages light and not bytes.
RastrumStatus rastrum_generate_mipmaps(void *texels,
                                       size_t len,
                                       uint32_t width,
                                       uint32_t height,
                                       uint32_t srgb);

// The `RASTRUM_VERSION` of the library that the program runs with.
uint32_t rastrum_version(void);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* RASTRUM_H */
