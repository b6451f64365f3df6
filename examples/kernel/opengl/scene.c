// Lit, textured blocks over a floor that mirrors them, in OpenGL 1.5. It calls no C library.

#include "scene.h"

#include <rastrum_gl.h>

static uintptr_t heap_next, heap_end;

// Memory is never used again, which is enough for one frame.
static void *allocate(size_t size, size_t alignment) {
    const uintptr_t start = (heap_next + alignment - 1) & -alignment;
    if (start > heap_end || size > heap_end - start) return NULL;
    heap_next = start + size;
    return (void *)start;
}

static void release(void *memory, size_t size) { (void)memory, (void)size; }

static void load_chequers(void) {
    static GLubyte texels[32][32];
    for (int at = 0; at < 32 * 32; at++) texels[at / 32][at % 32] = (at ^ at / 32) & 8 ? 255 : 130;
    glTexParameteri(GL_TEXTURE_2D, GL_GENERATE_MIPMAP, GL_TRUE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_LUMINANCE, 32, 32, 0, GL_LUMINANCE, GL_UNSIGNED_BYTE, texels);
    glEnable(GL_TEXTURE_2D);
}

// A square that faces up, at a height.
static void square(GLfloat reach, GLfloat height) {
    static const GLfloat corners[4][2] = {{-1, 1}, {1, 1}, {1, -1}, {-1, -1}};
    glBegin(GL_QUADS);
    glNormal3f(0, 1, 0);
    for (int at = 0; at < 4; at++) {
        glTexCoord2f(corners[at][0] * reach / 2, corners[at][1] * reach / 2);
        glVertex3f(corners[at][0] * reach, height, corners[at][1] * reach);
    }
    glEnd();
}

static GLuint compile_blocks(void) {
    static const GLubyte colours[3][3] = {{230, 80, 50}, {250, 200, 60}, {60, 150, 230}};
    const GLuint list = glGenLists(1);
    glNewList(list, GL_COMPILE);
    glLightfv(GL_LIGHT0, GL_POSITION, (const GLfloat[]){-2, 4, 3, 0});
    for (int block = 0; block < 3; block++) {
        glPushMatrix();
        glTranslatef(3.0f * (block - 1), 1.0f + 0.5f * block, 0);
        glRotatef(25.0f + 20 * block, 0.3f * block, 1, 0);
        glColor3ubv(colours[block]);
        for (int side = 0; side < 6; side++) {
            square(1, 1);
            glRotatef(side % 2 ? -90 : 90, side % 2, 0, 1 - side % 2);
        }
        glPopMatrix();
    }
    glEndList();
    return list;
}

const char *draw_scene(uint32_t *pixels, void *heap, size_t heap_size) {
    heap_next = (uintptr_t)heap, heap_end = heap_next + heap_size;
    rastrum_gl_set_allocator(allocate, release);
    OSMesaContext context = OSMesaCreateContext(OSMESA_BGRA, NULL);
    if (!OSMesaMakeCurrent(context, pixels, GL_UNSIGNED_BYTE, SCENE_WIDTH, SCENE_HEIGHT)) return NULL;
    OSMesaPixelStore(OSMESA_Y_UP, 0);

    static const GLfloat sky[4] = {0.6f, 0.7f, 0.85f, 1};
    glClearColor(sky[0], sky[1], sky[2], sky[3]);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glMatrixMode(GL_PROJECTION);
    glFrustum(-0.6, 0.6, -0.45, 0.45, 1, 60);
    glMatrixMode(GL_MODELVIEW);
    glTranslatef(0, -0.5f, -9);
    glRotatef(18, 1, 0, 0);
    glFogfv(GL_FOG_COLOR, sky);
    glFogi(GL_FOG_MODE, GL_EXP2);
    glFogf(GL_FOG_DENSITY, 0.05f);
    glLightModelfv(GL_LIGHT_MODEL_AMBIENT, (const GLfloat[]){0.35f, 0.35f, 0.35f, 1});
    static const GLenum switches[] = {GL_DEPTH_TEST, GL_FOG, GL_LIGHTING, GL_LIGHT0, GL_COLOR_MATERIAL};
    for (size_t at = 0; at < sizeof switches / sizeof *switches; at++) glEnable(switches[at]);
    load_chequers();

    const GLuint blocks = compile_blocks();
    glPushMatrix();
    glScalef(1, -1, 1);
    glCallList(blocks);
    glPopMatrix();
    glCallList(blocks);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glColor4f(0.5f, 0.5f, 0.5f, 0.7f);
    square(40, 0);
    glFinish();

    const char *renderer = glGetError() == GL_NO_ERROR ? (const char *)glGetString(GL_RENDERER) : NULL;
    OSMesaDestroyContext(context);
    return renderer;
}
