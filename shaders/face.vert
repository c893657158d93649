layout(location = 0) in vec3 position;
layout(location = 1) in vec4 corner_colour;

flat out vec4 face_colour;
out float height;

void main() {
    face_colour = corner_colour;
    height = position.y;
    gl_ClipDistance[0] = cut_height - position.y;
    gl_Position = clip_over_ground(position, 1.05);
}
