#version 330 core
// A picture, top row first, stretched over a box of the framebuffer. The output is premultiplied.
uniform sampler2D picture;
uniform vec4 box;  // left, top, width and height in pixels; top counts from the bottom, as GL does
out vec4 colour;

void main() {
    vec2 place = vec2(gl_FragCoord.x - box.x, box.y - gl_FragCoord.y) / box.zw;
    if (any(lessThan(place, vec2(0.0))) || any(greaterThan(place, vec2(1.0)))) discard;
    colour = textureLod(picture, place, 0.0);
    colour.rgb *= colour.a;
}
