in vec3 position, normal;
in vec2 uv, vertex_strengths;
uniform vec3 diffuse, specular;
uniform float opacity;
uniform sampler2D map;
out vec4 colour;

void main() {
#if GOURAUD
    vec2 light = vertex_strengths;
#else
    vec2 light = strengths(position, normal);
#endif
    vec3 reflected = diffuse * light.x;
#if TEXTURED
    reflected *= texture(map, uv).rgb;
#endif
    colour = vec4(reflected + specular * light.y, opacity);
}
