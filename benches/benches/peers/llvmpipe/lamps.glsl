// The fragment stage for point lights and a normal map.
in vec3 position, normal;
in vec4 tangent;
in vec2 uv;
uniform vec3 diffuse, specular;
uniform vec3 lamp_places[4], lamp_colours[4], lamp_attenuations[4];
uniform sampler2D map, normals;
out vec4 colour;

void main() {
    vec3 bent = texture(normals, uv).rgb * 2.0 - 1.0;
    vec3 bitangent = cross(normal, tangent.xyz) * tangent.w;
    vec3 facing = normalize(tangent.xyz * bent.x + bitangent * bent.y + normal * bent.z);
    vec3 to_eye = normalize(eye - position), reflected = vec3(ambient), highlights = vec3(0.0);
    for (int i = 0; i < 4; i++) {
        vec3 to_lamp = lamp_places[i] - position;
        float far = length(to_lamp);
        to_lamp /= far;
        vec3 light = lamp_colours[i] / dot(lamp_attenuations[i], vec3(1.0, far, far * far));
        float lambert = max(dot(facing, to_lamp), 0.0);
        float highlight = pow(max(dot(facing, normalize(to_lamp + to_eye)), 0.0), shininess);
        reflected += light * lambert;
        highlights += light * (lambert > 0.0 ? highlight : 0.0);
    }
    colour = vec4(diffuse * reflected * texture(map, uv).rgb + specular * highlights, 1.0);
}
