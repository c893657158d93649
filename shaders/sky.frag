uniform vec4 top_colour;
uniform vec4 bottom_colour;

in float height;
out vec4 colour;

void main() {
    colour = mix(bottom_colour, top_colour, height);
}
