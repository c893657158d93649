uniform vec4 front_colour;
uniform vec4 back_colour;
uniform vec4 dim_colour;
uniform vec3 to_sun;
uniform sampler2DShadow shadow_map;
uniform bool shadows;
uniform bool x_ray;
uniform float pixel_scale;

in vec3 position;
in vec3 shadow_position;
in vec3 from_creases;
flat in vec3 normal;
out vec4 colour;

float sunlit() {
    if (!shadows || any(greaterThan(abs(shadow_position - 0.5), vec3(0.5)))) return 1.0;
    vec3 texel = vec3(0.7, -0.7, 0.0) / float(textureSize(shadow_map, 0).x);
    return 0.25 * (texture(shadow_map, shadow_position + texel.xxz) + texture(shadow_map, shadow_position + texel.xyz) +
                   texture(shadow_map, shadow_position + texel.yxz) + texture(shadow_map, shadow_position + texel.yyz));
}

// 1 on a crease or on the rim of the cut-away, and 0 a pixel or so from it.
float edge_cover() {
    vec4 away = vec4(from_creases, cut_height - position.y);
    vec4 across = dFdx(away);
    vec4 down = dFdy(away);
    vec4 pixels = away / max(sqrt(across * across + down * down), 1e-7) / pixel_scale;
    float nearest = min(min(pixels.x, pixels.y), min(pixels.z, pixels.w * 0.5));
    // Detail that is only a few pixels across would turn into a dark smudge.
    vec3 size = pixels.xyz / max(away.xyz, 1e-4);
    float legible = smoothstep(0.0, 5.0, min(size.x, min(size.y, size.z)));
    return (1.0 - smoothstep(0.2, 1.1, nearest)) * mix(0.35, 1.0, legible);
}

void main() {
    float edge = edge_cover();
    if (is_hidden_below(position.y)) discard;
    vec3 facing = gl_FrontFacing ? normal : -normal;
    float sky = 0.46 + 0.04 * facing.y + 0.06 * facing.z;
    float sun = 0.46 * max(dot(facing, to_sun), 0.0) * sunlit();
    // A little light from the eye keeps the sides that the sun misses apart.
    float lamp = 0.16 * abs(dot(facing, sight_line(position)));
    vec3 lit = (gl_FrontFacing ? front_colour : back_colour).rgb * (sky + sun + lamp);
    if (position.y < cut_below) lit = mix(lit, dim_colour.rgb, 0.74);
    colour = x_ray ? vec4(mix(lit, front_colour.rgb, edge), mix(0.1, 0.5, edge)) : vec4(lit * (1.0 - 0.45 * edge), 1.0);
}
