// Comes before each stage. The eye and the light are in the space of the mesh.
uniform vec3 eye, to_light;
uniform float ambient, shininess;

// The strength of the reflected light and of the highlight.
vec2 strengths(vec3 position, vec3 normal) {
    normal = normalize(normal);
    float diffuse = max(dot(normal, to_light), 0.0);
    vec3 halfway = normalize(to_light + normalize(eye - position));
    float highlight = pow(max(dot(normal, halfway), 0.0), shininess);
    return vec2(ambient + diffuse, diffuse > 0.0 ? highlight : 0.0);
}
