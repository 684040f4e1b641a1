#version 330 core
#include "gazeplug_ids"

uniform sampler2D painting;  // its alpha is the id of the planet there
uniform float brightness;

layout(location = 0) out vec4 colour;

void main() {
    vec4 texel = texelFetch(painting, ivec2(gl_FragCoord.xy), 0);
    colour = vec4(brightness * texel.rgb, 1.0);
    gazeplug_write_id(uint(texel.a * 255.0 + 0.5));
}
