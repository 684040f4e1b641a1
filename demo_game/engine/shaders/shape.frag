#version 330 core
#include "gazeplug_ids"

uniform vec3 canvas;
uniform uint id;

in vec2 place;
flat in vec4 shape;  // corner radius or ring width, part of the ring, half size
flat in vec2 end;    // the ring's direction where it ends
flat in vec4 tint;
flat in int kind;

layout(location = 0) out vec4 colour;

float inside(float distance) { return clamp(0.5 - distance * canvas.z, 0.0, 1.0); }

void main() {
    float cover;
    if (kind != 2) {
        vec2 beyond = abs(place) - shape.zw + shape.x;
        cover = inside(length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - shape.x);
    } else {
        float outside = length(place) - shape.z;
        cover = inside(outside) * (shape.x < shape.z ? inside(-outside - shape.x) : 1.0);
        bool right = place.x >= 0.0, before_end = dot(place, end) <= 0.0;
        cover *= float(shape.y >= 1.0 || (shape.y > 0.5 ? right || before_end : right && before_end));
    }
    if (cover == 0.0) discard;
    colour = vec4(tint.rgb, tint.a * cover);
    gazeplug_write_id(id);
}
