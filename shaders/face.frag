flat in vec4 face_colour;
in float height;
out vec4 colour;

void main() {
    if (is_hidden_below(height)) discard;
    colour = faded_below(face_colour, height);
}
