layout(location = 0) in vec3 local_position;
layout(location = 1) in vec4 line_colour;
layout(location = 2) in float line_width;

out End {
    vec4 colour;
    float width;
    float height;
} end;

void main() {
    vec3 position = local_position + origin;
    end.colour = line_colour;
    end.width = line_width;
    end.height = position.y;
    gl_Position = clip_over_ground(position, 1.1);
}
