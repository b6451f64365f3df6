in vec3 position, normal;
in vec2 uv, vertex_strengths;
uniform vec3 diffuse, specular;
uniform float opacity;
uniform sampler2D map;
out vec4 colour;

void main() {
#if UNLIT
    colour = texture(map, uv);
    return;
#endif
#if TEXTURED
    vec4 texel = texture(map, uv);
#else
    vec4 texel = vec4(1.0);
#endif
#if CUT_OUT
    if (texel.a < 0.5) discard;
#endif
#if GOURAUD
    vec2 light = vertex_strengths;
#else
    vec2 light = strengths(position, normal);
#endif
    colour = vec4(texel.rgb * diffuse * light.x + specular * light.y, opacity);
}
