uniform samplerBuffer polygon_colours;
// The number of the tile's first polygon.
uniform int first_polygon;

layout(location = 0) in vec3 tile_position;
layout(location = 1) in float polygon;

flat out vec4 polygon_colour;
out float height;

void main() {
    vec3 position = tile_position + origin;
    polygon_colour = texelFetch(polygon_colours, first_polygon + int(polygon));
    height = position.y;
    gl_ClipDistance[0] = cut_height - position.y;
    gl_Position = clip_over_ground(position, 1.0);
}
