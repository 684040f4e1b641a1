#version 330 core
// Fig. 14 of Bernhard et al.: a grey layer over the frame, as bright as the object under it is important.

uniform usampler2D ids;
uniform sampler2D importance;  // by id, in rows of 128

out vec4 colour;

void main() {
    int id = int(texelFetch(ids, ivec2(gl_FragCoord.xy), 0).r);
    colour = vec4(texelFetch(importance, ivec2(id & 127, id >> 7), 0).rrr, 0.7);
}
