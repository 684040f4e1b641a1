#version 330 core

uniform sampler2D atlas;

in vec2 place;
flat in vec4 tint;

out vec4 colour;

void main() {
    // The bias keeps small text sharp.
    colour = vec4(tint.rgb, tint.a * texture(atlas, place, -0.6).r);
}
