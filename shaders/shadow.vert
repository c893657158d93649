uniform mat4 shadow_from_level;

layout(location = 0) in vec3 level_position;

void main() {
    gl_ClipDistance[0] = cut_height - (level_position.y + origin.y);
    gl_Position = shadow_from_level * vec4(level_position, 1.0);
}
