#version 330 core
// Point-samples an item buffer or depth buffer, top row first. Four cells share a fragment, which costs a
// software rasteriser much less than four fragments.
uniform SAMPLER source;
uniform ivec4 area;  // the frame within the source: left, bottom, right, top, all inclusive
uniform int stride;
out uvec4 cells;

#define INTEGER 1
#define COLOUR 2
#define DEPTH 3

#if MULTISAMPLED
#define TEXEL(x, y) texelFetch(source, ivec2(x, y), 0)
#else
// The same texel as texelFetch gives, which a software rasteriser is slower to check.
#define TEXEL(x, y) textureLod(source, (vec2(x, y) + 0.5) / vec2(textureSize(source, 0)), 0.0)
#endif

uint cell(int x, int y) {
#if HOLDS == COLOUR
    uvec3 bytes = uvec3(TEXEL(x, y).rgb * 255.0 + 0.5);
    return bytes.r | bytes.g << 8 | bytes.b << 16;
#elif HOLDS == DEPTH
    return floatBitsToUint(TEXEL(x, y).r);
#else
    return uint(TEXEL(x, y).r);
#endif
}

void main() {
    ivec2 place = ivec2(gl_FragCoord.xy) * ivec2(4, 1) * stride + stride / 2;
    ivec4 x = min(area.x + place.x + stride * ivec4(0, 1, 2, 3), area.z);
    int y = max(area.w - place.y, area.y);
    cells = uvec4(cell(x[0], y), cell(x[1], y), cell(x[2], y), cell(x[3], y));
}
