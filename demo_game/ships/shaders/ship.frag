#version 330 core
#include "gazeplug_ids"

in vec3 normal;
in vec3 paint;
flat in float flash;
flat in uint id;

layout(location = 0) out vec4 colour;

const vec3 SUN = normalize(vec3(-0.55, 0.65, 0.5));
const vec3 HALFWAY = normalize(SUN + vec3(0.0, 0.0, 1.0));

void main() {
    vec3 facing = normalize(normal);
    float rim = 1.0 - abs(facing.z);
    vec3 lit = paint * (vec3(0.24, 0.25, 0.33) + vec3(0.95, 0.9, 0.8) * max(dot(facing, SUN), 0.0))
             + 0.35 * pow(max(dot(facing, HALFWAY), 0.0), 40.0)
             + vec3(0.1, 0.14, 0.22) * rim * rim;
    colour = vec4((paint.r > 1.0 ? paint - 1.0 : lit) + flash, 1.0);
    gazeplug_write_id(id);
}
