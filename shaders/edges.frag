#version 330 core
// For each 2x2 block: the fourth feature, F_e, of its four texels, and level 1 of the mipmap pyramid.
// F_e is the Sobel gradient of lightness, scaled so that a step of 1 gives 1.
uniform sampler2D lab;
layout(location = 0) out vec4 edges;  // top left, top right, bottom left, bottom right
layout(location = 1) out vec4 mean;   // of the four features

vec3 at(int x, int y) {
    return textureLod(lab, (2.0 * gl_FragCoord.xy + vec2(x, y) - 0.5) / float(SIZE), 0.0).rgb;
}

vec4 lightness(int y) {
    return vec4(at(-1, y).r, at(0, y).r, at(1, y).r, at(2, y).r);
}

vec2 sobel(vec4 above, vec4 row, vec4 below) {
    vec4 smoothed = above + 2.0 * row + below, change = below - above;
    vec2 x = smoothed.zw - smoothed.xy, y = change.xy + 2.0 * change.yz + change.zw;
    return 0.25 * sqrt(x * x + y * y);
}

void main() {
    vec4 top = lightness(0), bottom = lightness(1);
    edges = vec4(sobel(lightness(-1), top, bottom), sobel(top, bottom, lightness(2)));
    mean = 0.25 * vec4(at(0, 0) + at(1, 0) + at(0, 1) + at(1, 1), dot(edges, vec4(1.0)));
}
