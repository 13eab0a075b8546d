// The ground's blend and light. It binds nothing; acpack/outdoors.h has the same in C.
//
//     vertex:    position.z -= ACP_GROUND_DROP;  light = acp_light_ground(normal, direction, color, ambient);
//     fragment:  uvec4 square = squares[first + acp_ground_square_at(uv)];
//                vec3 color = acp_blend_ground(colors, masks, square, uv, dFdx(uv), dFdy(uv)) * light;
//
// Then add the fog. `uv` counts squares east and north from the landblock's corner, as in acp_terrain_mesh.
#ifndef ACPACK_GROUND_GLSL
#define ACPACK_GROUND_GLSL

// The ground is drawn this many metres low, so that floors which lie on it win the depth test.
const float ACP_GROUND_DROP = 0.01;

// The direction, colour and ambient are those of acp_get_ground_light.
vec3 acp_light_ground(vec3 normal, vec3 direction, vec3 color, vec3 ambient) {
    return min(color * max(dot(normal, direction), 0.0) + ambient, 1.0);
}

vec2 acp_ground_corner(vec2 uv) {
    return clamp(floor(uv), 0.0, 7.0);
}

// Which of the landblock's 64 squares holds a point.
uint acp_ground_square_at(vec2 uv) {
    uvec2 corner = uvec2(acp_ground_corner(uv));
    return 8u * corner.x + corner.y;
}

uint acp_ground_byte(uvec4 square, int place) {
    return (square[place >> 2] >> (8 * (place & 3))) & 0xFFu;
}

vec3 acp_ground_color(sampler2DArray colors, uvec4 square, int slot, vec2 st, vec2 st_dx, vec2 st_dy) {
    float layer = float(acp_ground_byte(square, slot) & 0x3Fu);
    float tiling = float(acp_ground_byte(square, 5 + slot));
    return textureGrad(colors, vec3(st * tiling, layer), st_dx * tiling, st_dy * tiling).rgb;
}

// The unlit colour. `square` is the acp_ground_square that acp_ground_square_at(uv) names. `colors` must
// repeat and `masks` clamp, and neither may be an sRGB format. The derivatives are those of `uv`, taken
// outside any branch: the ones that a sampler finds for itself jump at every square's edge.
vec3 acp_blend_ground(sampler2DArray colors, sampler2DArray masks, uvec4 square, vec2 uv, vec2 uv_dx,
                      vec2 uv_dy) {
    const vec2 southwards = vec2(1.0, -1.0);
    vec2 st = (uv - acp_ground_corner(uv)) * southwards + vec2(0.0, 1.0);
    vec2 st_dx = uv_dx * southwards, st_dy = uv_dy * southwards;
    vec3 color = acp_ground_color(colors, square, 0, st, st_dx, st_dy);

    uint drawn = acp_ground_byte(square, 15);
    for (int overlay = 0; overlay < 5 && (drawn >> overlay) != 0u; overlay++) {
        if (((drawn >> overlay) & 1u) == 0u) continue;
        uint turns = acp_ground_byte(square, overlay) >> 6;
        mat2 turn = (turns & 1u) == 0u ? mat2(1.0) : mat2(0.0, 1.0, -1.0, 0.0);
        if (turns >= 2u) turn = -turn;
        vec3 place = vec3(turn * (st - 0.5) + 0.5, float(acp_ground_byte(square, 10 + overlay)));
        float alpha = textureGrad(masks, place, turn * st_dx, turn * st_dy).a;
        color = mix(acp_ground_color(colors, square, min(overlay + 1, 4), st, st_dx, st_dy), color, alpha);
    }
    return color;
}

#endif
