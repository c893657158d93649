in vec3 position;
in vec3 normal;
in vec3 on_model;
flat in vec3 paint;
// 0 is plain, 1 an agent's base and 2 its head.
flat in int skin;
out vec4 colour;

void main() {
    vec3 facing = normalize(normal);
    float towards_eye = abs(dot(facing, sight_line(position)));
    float light = 0.52 + 0.3 * max(dot(facing, normalize(vec3(0.45, 0.8, 0.4))), 0.0) + 0.24 * towards_eye;
    vec3 surface = paint;
    if (skin == 2) {
        float visor = smoothstep(0.14, 0.2, on_model.x) * (1.0 - smoothstep(0.042, 0.052, abs(on_model.y - 0.85)));
        surface = mix(surface, vec3(0.07, 0.08, 0.11), visor);
    }
    colour = vec4(skin == 1 ? surface : surface * light, 1.0);
}
