flat in vec4 face_colour;
out vec4 colour;

void main() {
    colour = face_colour;
}
