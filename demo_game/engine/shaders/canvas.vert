#version 330 core

uniform vec3 canvas;  // width, height, frame pixels in one unit

in vec4 in_rect;
in vec4 in_shape;
in vec4 in_colour;
in float in_kind;

out vec2 place;  // in the texture for a glyph, else from the shape's middle
flat out vec4 shape;
flat out vec2 end;
flat out vec4 tint;
flat out int kind;  // glyph, rectangle, ring, line

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    kind = int(in_kind);
    bool textured = kind == 0;
    // Shapes get a pixel more on each side, for their soft edge.
    vec2 point = in_rect.xy + corner * in_rect.zw + (textured ? vec2(0.0) : (corner * 2.0 - 1.0) / canvas.z);
    place = textured ? in_shape.xy + corner * in_shape.zw : point - in_rect.xy - in_rect.zw / 2.0;
    shape = vec4(in_shape.xy, in_rect.zw / 2.0);
    if (kind == 3) {  // a rounded rectangle, turned to run from in_rect.xy to in_rect.zw
        vec2 span = in_rect.zw - in_rect.xy, along = normalize(span + 1e-6);
        shape.zw = vec2(length(span) / 2.0, 0.0) + in_shape.x;
        place = (corner * 2.0 - 1.0) * (shape.zw + 1.0 / canvas.z);
        point = in_rect.xy + span / 2.0 + mat2(along, -along.y, along.x) * place;
    }
    end = vec2(cos(6.2831853 * in_shape.y), sin(6.2831853 * in_shape.y));
    tint = in_colour;
    gl_Position = vec4((point / canvas.xy * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
