flat in vec4 polygon_colour;
in float height;
out vec4 colour;

void main() {
    if (is_hidden_below(height)) discard;
    colour = faded_below(polygon_colour, height);
}
