#version 330 core
// Adds the fourth feature, F_e: the Sobel gradient of lightness, scaled so that a step of 1 gives 1.
uniform sampler2D lab;
out vec4 features;

vec4 neighbour(int x, int y) {
    return textureLod(lab, (gl_FragCoord.xy + vec2(x, y)) / float(SIZE), 0.0);
}

float lightness(int x, int y) {
    return neighbour(x, y).r;
}

void main() {
    float falling = lightness(1, 1) - lightness(-1, -1);
    float rising = lightness(1, -1) - lightness(-1, 1);
    vec2 gradient = vec2(
        falling + rising + 2.0 * (lightness(1, 0) - lightness(-1, 0)),
        falling - rising + 2.0 * (lightness(0, 1) - lightness(0, -1)));
    features = vec4(neighbour(0, 0).rgb, 0.25 * length(gradient));
}
