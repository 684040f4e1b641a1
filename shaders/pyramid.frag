#version 330 core
// Levels 2 to 6 of the mipmap pyramid, side by side, from level 1. glGenerateMipmap would take a pass for
// each level, and at these sizes a pass costs more than its texels.
uniform sampler2D first;
out vec4 mean;

const int WIDTH = SIZE / 2;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    int left = WIDTH - texel.x;
    int taps = left > WIDTH / 2 ? 1 : left > WIDTH / 4 ? 2 : left > WIDTH / 8 ? 4 : left > WIDTH / 16 ? 8 : 16;
    int side = WIDTH / 2 / taps;  // each of the taps to a side is the mean of 2x2 texels
    texel.x -= WIDTH - 2 * side;
    taps = texel.x < side && texel.y < side ? taps : 0;
    vec2 corner = vec2(2 * taps * texel + 1);
    vec4 sum = vec4(0.0);
    for (int y = 0; y < taps; y++) {
        for (int x = 0; x < taps; x++) {
            sum += textureLod(first, (corner + 2.0 * vec2(x, y)) / float(WIDTH), 0.0);
        }
    }
    mean = sum / float(max(taps * taps, 1));
}
