// A model stands on the origin, faces +X, and is 1 high and 1 from its middle to each side.
layout(location = 0) in vec3 model_position;
layout(location = 1) in vec3 model_normal;
layout(location = 2) in float model_skin;

layout(location = 3) in vec3 foot;
layout(location = 4) in vec2 facing;
layout(location = 5) in vec3 size;
layout(location = 6) in vec4 figure_colour;
layout(location = 7) in vec4 figure_trim;

out vec3 position;
out vec3 normal;
out vec3 on_model;
flat out vec3 paint;
flat out int skin;

vec3 turned(vec3 vector) {
    return vec3(vector.x * facing.x - vector.z * facing.y, vector.y, vector.x * facing.y + vector.z * facing.x);
}

void main() {
    position = foot + turned(model_position * size);
    normal = normalize(turned(model_normal / size));
    on_model = model_position;
    skin = int(model_skin + 0.5);
    paint = skin == 1 ? figure_trim.rgb : figure_colour.rgb;
    gl_Position = clip_over_ground(position, 1.05);
}
