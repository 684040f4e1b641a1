#version 330 core

uniform sampler2D frame;
uniform sampler2D blurred;

in vec2 uv;
out vec4 colour;

void main() {
    vec4 soft = texture(blurred, uv);
    colour = vec4(mix(texture(frame, uv).rgb, soft.rgb, soft.a), 1.0);
}
