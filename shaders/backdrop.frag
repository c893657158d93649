uniform float opacity;
// 0 for no cells.
uniform float cell_size;

in vec3 tint;
in vec2 plan;
in float height;
out vec4 colour;

void main() {
    vec2 cells = plan / max(cell_size, 1e-6);
    vec2 per_pixel = fwidth(cells);
    vec2 pixels_from_line = abs(cells - round(cells)) / max(per_pixel, 1e-9);
    // Lines fade before they crowd. The side of a cell lies in one, and does not show it.
    vec2 line = clamp(1.0 - pixels_from_line, 0.0, 1.0) * step(1e-4, per_pixel);
    float shown = cell_size > 0.0 ? 1.0 - smoothstep(0.1, 0.3, max(per_pixel.x, per_pixel.y)) : 0.0;
    colour = vec4(tint * (1.0 - 0.28 * shown * max(line.x, line.y)), opacity);
    if (is_hidden_below(height)) discard;
    colour = faded_below(colour, height);
}
