// Put in front of every shader. Positions are relative to the eye, so floats are precise wherever the level is.
#version 330 core

uniform mat4 clip_from_eye;
uniform vec3 forward;
uniform bool parallel;
// Where the vertices being drawn have their origin.
uniform vec3 origin;
uniform float cut_height;
// What is under this height is dimmed, or with `hides_below` not drawn.
uniform float cut_below;
uniform bool hides_below;

// The mesh only approximates the ground. It is raised by `lift`, which is too little to notice, and then drawn as if
// it were up to `sunk` higher still, but never more than `pull_limit` nearer, or it would show through walls.
uniform float lift;
uniform float sunk;
uniform float pull_limit;

bool is_hidden_below(float height) {
    return hides_below && height < cut_below;
}

// For what is blended over the level.
vec4 faded_below(vec4 colour, float height) {
    return height < cut_below ? vec4(colour.rgb, 0.22 * colour.a) : colour;
}

vec3 sight_line(vec3 position) {
    return parallel ? forward : normalize(position);
}

// Sliding a point along its line of sight changes its depth and not its place on screen.
vec4 clip_over_ground(vec3 position, float strength) {
    position.y += lift;
    vec3 sight = sight_line(position);
    float pull = strength * min(sunk / max(abs(sight.y), 0.01), pull_limit);
    // Depth is coarser far away.
    if (!parallel) pull = min(pull + 0.001 * strength * length(position), 0.5 * length(position));
    return clip_from_eye * vec4(position - sight * pull, 1.0);
}
