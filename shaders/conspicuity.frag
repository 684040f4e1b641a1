#version 330 core
// Centre-surround differences over the mipmap pyramid: Eq. 3 of Hillaire et al. 2010.
uniform sampler2D lab;
uniform sampler2D edges;   // as edges.frag packs them
uniform sampler2D first;   // level 1
uniform sampler2D levels;  // levels 2 to 6, as pyramid.frag lays them out
out uvec4 conspicuity;     // the bits of floats, which a host's clamping of read-backs cannot alter

vec4 level(int number) {
    float side = float(SIZE >> number), width = float(SIZE / 2);
    vec2 place = clamp(gl_FragCoord.xy * (side / float(SIZE)), 0.5, side - 0.5);
    return textureLod(levels, (place + vec2(width - 2.0 * side, 0.0)) / vec2(width, width / 2.0), 0.0);
}

void main() {
    vec2 place = gl_FragCoord.xy / float(SIZE);
    bvec2 odd = notEqual(ivec2(gl_FragCoord.xy) & 1, ivec2(0));
    vec4 block = textureLod(edges, place, 0.0);
    vec2 row = odd.y ? block.zw : block.xy;
    vec4 f0 = vec4(textureLod(lab, place, 0.0).rgb, odd.x ? row.y : row.x), f1 = textureLod(first, place, 0.0);
    vec4 f2 = level(2), f3 = level(3), f4 = level(4), f5 = level(5), f6 = level(6);
    vec4 sum = abs(f0 - f3) + abs(f0 - f4) + abs(f1 - f4) + abs(f1 - f5) + abs(f2 - f5) + abs(f2 - f6);
    conspicuity = floatBitsToUint(sum / 6.0);
}
