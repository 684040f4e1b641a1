#version 330 core
// A 3×3 tent filter from four bilinear taps. What is in focus has no weight, so it does not bleed.

uniform sampler2D small;
uniform vec2 offset;  // half a pixel

in vec2 uv;
out vec4 colour;

void main() {
    vec2 across = vec2(offset.x, -offset.y);
    vec4 sum = texture(small, uv + offset) + texture(small, uv - offset)
             + texture(small, uv + across) + texture(small, uv - across);
    colour = vec4(sum.rgb / max(sum.a, 0.01), sum.a * sum.a / 16.0);
}
