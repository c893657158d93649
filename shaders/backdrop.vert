layout(location = 0) in vec3 local_position;
layout(location = 1) in vec4 corner_colour;

out vec3 tint;
out vec2 plan;
out float height;

void main() {
    vec3 position = local_position + origin;
    tint = corner_colour.rgb;
    plan = local_position.xz;
    height = position.y;
    gl_ClipDistance[0] = cut_height - position.y;
    // Less than the lines get, so that those lie on top.
    gl_Position = clip_over_ground(position, 0.7);
}
