uniform float opacity;
// Whether to draw what is cut away too.
uniform bool ignore_cut;

in Stroke {
    noperspective vec2 place;
    flat float span;
    flat float radius;
    flat vec4 colour;
    float height;
} stroke;

out vec4 colour;

void main() {
    if (!ignore_cut && (stroke.height > cut_height || is_hidden_below(stroke.height))) discard;
    float from_line = length(vec2(stroke.place.x - clamp(stroke.place.x, 0.0, stroke.span), stroke.place.y));
    colour = vec4(stroke.colour.rgb, stroke.colour.a * opacity * clamp(stroke.radius + 0.5 - from_line, 0.0, 1.0));
    if (!ignore_cut) colour = faded_below(colour, stroke.height);
}
