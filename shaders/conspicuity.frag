#version 330 core
// Centre-surround differences over the mipmap pyramid: Eq. 3 of Hillaire et al. 2010.
uniform sampler2D features;
uniform sampler2D fine;    // levels 1 to 3, as pyramid.frag lays them out
uniform sampler2D coarse;  // levels 4 to 6
out uvec4 conspicuity;     // the bits of floats, which a host's clamping of read-backs cannot alter

vec4 level(sampler2D levels, int width, int number) {
    float side = float(SIZE >> number);
    vec2 place = clamp(gl_FragCoord.xy * (side / float(SIZE)), 0.5, side - 0.5);
    return textureLod(levels, (place + vec2(float(width) - 2.0 * side, 0.0)) / vec2(width, width / 2), 0.0);
}

void main() {
    vec4 f0 = textureLod(features, gl_FragCoord.xy / float(SIZE), 0.0);
    vec4 f1 = level(fine, SIZE, 1), f2 = level(fine, SIZE, 2), f3 = level(fine, SIZE, 3);
    vec4 f4 = level(coarse, SIZE / 8, 4), f5 = level(coarse, SIZE / 8, 5), f6 = level(coarse, SIZE / 8, 6);
    vec4 sum = abs(f0 - f3) + abs(f0 - f4) + abs(f1 - f4) + abs(f1 - f5) + abs(f2 - f5) + abs(f2 - f6);
    conspicuity = floatBitsToUint(sum / 6.0);
}
