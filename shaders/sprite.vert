#version 330 core
// The rectangle of sprite.frag with a pixel to spare, as a strip of four vertices with no attributes.
uniform vec4 centre;
uniform vec4 axes;
uniform vec4 viewport;  // x, y, width and height

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) - 0.5;
    vec2 across = axes.xy + 2.0 * normalize(axes.xy);
    vec2 down = axes.zw + 2.0 * normalize(axes.zw);
    vec2 pixel = centre.xy + corner.x * across + corner.y * down;
    gl_Position = vec4((pixel - viewport.xy) / viewport.zw * 2.0 - 1.0, 0.0, 1.0);
}
