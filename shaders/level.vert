uniform mat4 shadow_from_level;
// How far off a surface its shadow is looked up, so that it does not shade itself.
uniform float shadow_offset;

layout(location = 0) in vec3 level_position;
// The face's normal, and in w its three crease bits over 127.
layout(location = 1) in vec4 face;

out vec3 position;
out vec3 shadow_position;
// Each falls to 0 along one edge of the triangle if that edge is a crease, and is otherwise 1 throughout.
out vec3 from_creases;
flat out vec3 normal;

void main() {
    position = level_position + origin;
    normal = face.xyz;
    shadow_position = (shadow_from_level * vec4(level_position + normal * shadow_offset, 1.0)).xyz * 0.5 + 0.5;

    int creases = int(round(face.w * 127.0));
    int opposite_edge = (gl_VertexID + 1) % 3;
    for (int edge = 0; edge < 3; ++edge) {
        from_creases[edge] = edge == opposite_edge || (creases & (1 << edge)) == 0 ? 1.0 : 0.0;
    }
    gl_ClipDistance[0] = cut_height - position.y;
    gl_Position = clip_from_eye * vec4(position, 1.0);
}
