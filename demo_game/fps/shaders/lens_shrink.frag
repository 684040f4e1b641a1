#version 330 core
// Shrinks the frame. Alpha is the circle of confusion, from 0 to 1, and the colour is multiplied by it.

uniform sampler2D frame;
uniform sampler2D depth;
uniform vec2 offset;   // a quarter of an output pixel
uniform float near;    // the camera's near plane, in metres
uniform float focus;   // in dioptres

in vec2 uv;
out vec4 colour;

void main() {
    float dioptres = (1.0 - texture(depth, uv).r) / near;
    // A thin lens blurs in proportion to the difference in dioptres. All within 3 m counts as one distance,
    // and the weapon in hand stays sharp.
    float confusion = dioptres > 2.2 ? 0.0 : smoothstep(0.015, 0.09, abs(min(dioptres, 1.0 / 3.0) - focus));
    vec3 mean = 0.5 * (texture(frame, uv + offset).rgb + texture(frame, uv - offset).rgb);
    colour = vec4(mean, 1.0) * confusion;
}
