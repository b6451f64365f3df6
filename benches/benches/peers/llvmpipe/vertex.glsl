layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec2 vertex_uv;
layout(location = 3) in vec4 vertex_tangent;
uniform mat4 to_clip;

// The linker drops the varyings that the fragment shader does not read.
out vec3 position, normal;
out vec4 tangent;
out vec2 uv, vertex_strengths;

void main() {
    gl_Position = to_clip * vec4(vertex_position, 1.0);
    position = vertex_position;
    normal = vertex_normal;
    tangent = vertex_tangent;
    uv = vertex_uv;
    vertex_strengths = strengths(vertex_position, vertex_normal);
}
