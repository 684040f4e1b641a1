#version 330 core
// A picture, top row first, laid over a rectangle of the framebuffer at any angle. The output is premultiplied.
uniform sampler2D picture;
uniform vec4 centre;  // xy, in the framebuffer's pixels
uniform vec4 axes;    // from the picture's left to its right, and from its top to its bottom
out vec4 colour;

void main() {
    vec2 offset = gl_FragCoord.xy - centre.xy;
    vec2 place = 0.5 + vec2(dot(offset, axes.xy) / dot(axes.xy, axes.xy), dot(offset, axes.zw) / dot(axes.zw, axes.zw));
    if (any(lessThan(place, vec2(0.0))) || any(greaterThan(place, vec2(1.0)))) discard;
    colour = textureLod(picture, place, 0.0);
    colour.rgb *= colour.a;
}
