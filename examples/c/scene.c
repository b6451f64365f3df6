#include "scene.h"

enum { AROUND = 32, ACROSS = 16, SIDE = 32 };

typedef struct {
    float position[3], normal[3], uv[2];
} Vertex;

static Vertex ring_vertices[AROUND + 1][ACROSS + 1];
static uint16_t ring_indices[AROUND][2 * (ACROSS + 1) + 1];
static uint8_t texels[2 * SIDE * SIDE][4];
static const float corners[4][3] = {{-1, 0, 1}, {1, 0, 1}, {1, 0, -1}, {-1, 0, -1}};
static const float corner_uvs[4][2] = {{0, 0}, {4, 0}, {4, 4}, {0, 4}};

static const RastrumMesh ring = {
    .size = sizeof ring,
    .positions = {ring_vertices[0][0].position, sizeof(Vertex)},
    .normals = {ring_vertices[0][0].normal, sizeof(Vertex)},
    .uvs = {ring_vertices[0][0].uv, sizeof(Vertex)},
    .vertex_count = sizeof ring_vertices / sizeof(Vertex),
    .indices = ring_indices,
    .index_count = sizeof ring_indices / sizeof(uint16_t),
    .index_type = RASTRUM_INDEX_TYPE_U16,
    .topology = RASTRUM_TOPOLOGY_TRIANGLE_STRIP,
    .restarts = 1,
};

static const RastrumMesh square = {
    .size = sizeof square,
    .positions = {corners, 0},
    .uvs = {corner_uvs, 0},
    .vertex_count = 4,
    .topology = RASTRUM_TOPOLOGY_POLYGON,
};

static const RastrumTexture checks = {
    .size = sizeof checks,
    .texels = texels,
    .len = sizeof texels,
    .width = SIDE,
    .height = SIDE,
    .mipmaps = RASTRUM_MIPMAPS_LINEAR,
    .wrap_v = RASTRUM_WRAP_MIRROR,
};

static const RastrumMaterial glazed = {
    .size = sizeof glazed,
    .diffuse_map = &checks,
    .ambient = {1, 1, 1},
    .diffuse = {1, 1, 1},
    .specular = {0.5f, 0.5f, 0.5f},
    .shininess = 40,
};

static const RastrumMaterial glass = {.size = sizeof glass, .diffuse = {0.25f, 0.5f, 1}, .transparency = 0.5f};

static const RastrumLight lights[] = {
    {.size = sizeof lights[0], .position = {-1, 2, 2}, .diffuse = {0.75f, 0.75f, 0.75f}},
    {
        .size = sizeof lights[0],
        .kind = RASTRUM_LIGHT_KIND_SPOT,
        .position = {1, 3, 2},
        .direction = {-1, -3, -2},
        .cut_off = 0.25f,
        .exponent = 8,
        .diffuse = {1, 0.5f, 0},
        .specular = {1, 1, 1},
        .attenuation = {1, 0, 0.03125f},
    },
};

#define EYE {0, 2.5f, 6}
static const RastrumLighting unlit = {.size = sizeof unlit, .model = RASTRUM_LIGHT_MODEL_UNLIT};
static const RastrumLighting sun = {
    .size = sizeof sun, .lights = lights, .light_count = 1, .eye = EYE, .ambient = {0.25f, 0.25f, 0.25f}};
static const RastrumLighting misty = {
    .size = sizeof misty,
    .lights = lights,
    .light_count = 2,
    .eye = EYE,
    .ambient = {0.25f, 0.25f, 0.25f},
    .fog = RASTRUM_FOG_LINEAR,
    .fog_colour = {0.5f, 0.5f, 0.5f},
    .fog_start = 5,
    .fog_end = 12,
};

static const RastrumState solid = {.size = sizeof solid, .depth_test = RASTRUM_COMPARE_LESS};

// The rings mark the stencil, and the glass stays off the marks.
static const RastrumState marking = {
    .size = sizeof marking,
    .cull = RASTRUM_CULL_BACK,
    .depth_test = RASTRUM_COMPARE_LESS,
    .stencil = {.compare = RASTRUM_COMPARE_ALWAYS, .pass = RASTRUM_STENCIL_OPERATION_REPLACE, .reference = 1},
};
static const RastrumState blended = {
    .size = sizeof blended,
    .scissor = &(RastrumRect){0, 0, 250, HEIGHT},
    .stencil = {.compare = RASTRUM_COMPARE_NOT_EQUAL, .reference = 1},
    .depth_test = RASTRUM_COMPARE_LESS,
    .keep_depth = 1,
    .blend = {RASTRUM_BLEND_FACTOR_SOURCE_ALPHA, RASTRUM_BLEND_OPERATION_ADD,
              RASTRUM_BLEND_FACTOR_ONE_MINUS_SOURCE_ALPHA},
    .keep_colour = {0, 0, 0, 1},
};
static const RastrumState outline = {
    .size = sizeof outline,
    .clip_planes = (const float[]){1, 0, 0, 0.5f},
    .clip_plane_count = 1,
    .front_mode = RASTRUM_POLYGON_MODE_LINE,
    .back_mode = RASTRUM_POLYGON_MODE_POINT,
    .line_width = 3,
};

const RastrumClear scene_clear = {.size = sizeof scene_clear, .colour = {0.125f, 0.125f, 0.25f, 1}};

// The texture at half strength, on a disc.
static uint32_t shade_floor(void *texture, const RastrumFragment *fragment, float *colour) {
    float x = fragment->position[0], z = fragment->position[2];
    rastrum_sample(texture, fragment->uv, fragment->uv_dx, fragment->uv_dy, colour);
    for (int channel = 0; channel < 3; channel++) colour[channel] *= 0.5f;
    return x * x + z * z < 1;
}

static void make_ring(void) {
    const float turn = 6.2831855f;
    for (int i = 0; i <= AROUND; i++) {
        for (int j = 0; j <= ACROSS; j++) {
            RastrumMatrix around = rastrum_rotation((RastrumVector){0, 0, 1}, turn * (float)i / AROUND);
            RastrumMatrix across = rastrum_rotation((RastrumVector){0, 1, 0}, turn * (float)j / ACROSS);
            RastrumMatrix both = rastrum_multiply(around, across);
            Vertex *vertex = &ring_vertices[i][j];
            for (int axis = 0; axis < 3; axis++) {
                vertex->normal[axis] = both.columns[0][axis];
                vertex->position[axis] = around.columns[0][axis] * 0.625f + both.columns[0][axis] * 0.25f;
            }
            vertex->uv[0] = (float)i / 16;
            vertex->uv[1] = (float)j / 16;
            if (i == AROUND) continue;
            ring_indices[i][2 * j] = (uint16_t)((i + 1) * (ACROSS + 1) + j);
            ring_indices[i][2 * j + 1] = (uint16_t)(i * (ACROSS + 1) + j);
            ring_indices[i][2 * (ACROSS + 1)] = UINT16_MAX;
        }
    }
}

static RastrumStatus make_texture(void) {
    for (int i = 0; i < SIDE * SIDE; i++) {
        int is_pale = (i / 8 + i / SIDE / 8) % 2;
        texels[i][0] = texels[i][3] = 255;
        texels[i][1] = is_pale ? 240 : 80;
        texels[i][2] = is_pale ? 220 : 40;
    }
    return rastrum_generate_mipmaps(texels, rastrum_mipmap_len(SIDE, SIDE), SIDE, SIDE, 0);
}

const RastrumDraw *scene_draws(void) {
    static const struct {
        const RastrumMesh *mesh;
        const RastrumState *state;
        RastrumShading shading;
        const RastrumMaterial *material;
        const RastrumLighting *lighting;
        RastrumVector place;
        float scale;
    } parts[DRAW_COUNT] = {
        {&square, &solid, RASTRUM_SHADING_CALLBACK, NULL, NULL, {0, -1, 0}, 3},
        {&ring, &marking, RASTRUM_SHADING_GOURAUD, &glazed, &sun, {-2, 0, 0}, 1},
        {&ring, &marking, RASTRUM_SHADING_MATERIAL, &glazed, &misty, {0, 0, 0}, 1},
        {&ring, &marking, RASTRUM_SHADING_BLINN_PHONG, &glazed, &sun, {2, 0, 0}, 1},
        {&ring, &solid, RASTRUM_SHADING_MATERIAL_PER_VERTEX, &glazed, &misty, {1, 1, -3}, 1},
        {&square, &blended, RASTRUM_SHADING_MATERIAL_PER_FACE, &glass, &unlit, {0, -0.5f, 0}, 2},
        {&square, &outline, RASTRUM_SHADING_MATERIAL, &glass, &unlit, {0, -0.5f, 0}, 2},
    };
    static RastrumMatrix to_world[DRAW_COUNT];
    static RastrumShader shaders[DRAW_COUNT];
    static RastrumDraw draws[DRAW_COUNT];

    RastrumMatrix view = rastrum_look_at((RastrumVector)EYE, (RastrumVector){0, 0, 0}, (RastrumVector){0, 1, 0});
    RastrumMatrix camera = rastrum_multiply(rastrum_perspective(0.75f, (float)WIDTH / HEIGHT, 1, 20), view);
    for (int i = 0; i < DRAW_COUNT; i++) {
        RastrumVector scale = {parts[i].scale, parts[i].scale, parts[i].scale};
        to_world[i] = rastrum_multiply(rastrum_translation(parts[i].place), rastrum_scaling(scale));
        shaders[i] = (RastrumShader){
            .size = sizeof(RastrumShader),
            .shading = parts[i].shading,
            .to_clip = rastrum_multiply(camera, to_world[i]),
            .to_world = &to_world[i],
            .material = parts[i].material,
            .lighting = parts[i].lighting,
            .callback = shade_floor,
            .user = (void *)&checks,
        };
        draws[i] = (RastrumDraw){sizeof(RastrumDraw), parts[i].mesh, &shaders[i], parts[i].state};
    }
    make_ring();
    return make_texture() == RASTRUM_STATUS_OK ? draws : NULL;
}
