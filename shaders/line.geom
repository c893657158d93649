// Widens a line into a rectangle on screen, with room for round ends and a soft rim.
layout(lines) in;
layout(triangle_strip, max_vertices = 4) out;

uniform vec2 view_size;
uniform float pixel_scale;

in End {
    vec4 colour;
    float width;
    float height;
} ends[];

out Stroke {
    // In pixels: along the line from its start, and across it.
    noperspective vec2 place;
    flat float span;
    flat float radius;
    flat vec4 colour;
    float height;
} stroke;

// Cuts the line down to where `inside`, given at its two ends, is positive.
bool trim(vec2 inside, inout vec2 range) {
    if (inside.x < 0.0 && inside.y < 0.0) return false;
    if (inside.x < 0.0) range.x = max(range.x, inside.x / (inside.x - inside.y));
    if (inside.y < 0.0) range.y = min(range.y, inside.x / (inside.x - inside.y));
    return range.x <= range.y;
}

void main() {
    vec4 a = gl_in[0].gl_Position;
    vec4 b = gl_in[1].gl_Position;
    // Ends behind the eye have no place on screen, and ends far outside it have no precision.
    vec2 range = vec2(0.0, 1.0);
    vec2 w = vec2(a.w, b.w);
    if (!trim(w * 0.999 + vec2(a.z, b.z), range)) return;
    for (int axis = 0; axis < 2; ++axis) {
        vec2 along_axis = vec2(a[axis], b[axis]);
        if (!trim(1.1 * w + along_axis, range) || !trim(1.1 * w - along_axis, range)) return;
    }
    vec4 clip[2] = vec4[2](mix(a, b, range.x), mix(a, b, range.y));

    vec2 run = (clip[1].xy / clip[1].w - clip[0].xy / clip[0].w) * 0.5 * view_size;
    float span = length(run);
    vec2 along = span > 0.001 ? run / span : vec2(1.0, 0.0);
    float radius = 0.5 * ends[0].width * pixel_scale;
    for (int corner = 0; corner < 4; ++corner) {
        int end = corner / 2;
        vec2 reach = (vec2(end, corner & 1) * 2.0 - 1.0) * (radius + 1.0);
        vec2 shift = along * reach.x + vec2(-along.y, along.x) * reach.y;
        stroke.place = reach + vec2(span * float(end), 0.0);
        stroke.span = span;
        stroke.radius = radius;
        stroke.colour = ends[0].colour;
        stroke.height = mix(ends[0].height, ends[1].height, range[end]);
        gl_Position = clip[end] + vec4(2.0 * shift / view_size * clip[end].w, 0.0, 0.0);
        EmitVertex();
    }
}
