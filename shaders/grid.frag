#version 330 core
// Point-samples an item buffer or depth buffer, top row first. A fragment reads four neighbouring cells in
// each of four horizontal bands. A software rasteriser then runs a sixteenth of the fragments, and waits
// for four bands' memory at once.
uniform SAMPLER source;
uniform ivec4 area;  // the frame within the source: left, bottom, right, top, all inclusive
uniform ivec4 steps;  // x: pixels from one cell to the next; y: from one band to the next
layout(location = 0) out uvec4 bands[4];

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

uvec4 column(int x, ivec4 y) {
    return uvec4(cell(x, y[0]), cell(x, y[1]), cell(x, y[2]), cell(x, y[3]));
}

void main() {
    const ivec4 COUNT = ivec4(0, 1, 2, 3);
    ivec2 place = ivec2(gl_FragCoord.xy) * ivec2(4, 1) * steps.x + steps.x / 2;
    ivec4 x = min(area.x + place.x + steps.x * COUNT, area.z);
    ivec4 y = max(area.w - place.y - steps.y * COUNT, area.y);
    uvec4 a = column(x[0], y), b = column(x[1], y), c = column(x[2], y), d = column(x[3], y);
    bands[0] = uvec4(a[0], b[0], c[0], d[0]);
    bands[1] = uvec4(a[1], b[1], c[1], d[1]);
    bands[2] = uvec4(a[2], b[2], c[2], d[2]);
    bands[3] = uvec4(a[3], b[3], c[3], d[3]);
}
