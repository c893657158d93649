flat in vec4 polygon_colour;
out vec4 colour;

void main() {
    colour = polygon_colour;
}
