#version 330 core

uniform mat4 camera;

in vec3 in_position;
in vec3 in_normal;
in vec3 in_colour;
in vec4 in_place;  // position, length
in vec4 in_pose;   // heading x and y, bank, id
in float in_flash;

out vec3 normal;
out vec3 paint;
flat out float flash;
flat out uint id;

void main() {
    // Ships bank towards the camera, whichever way they fly, to show their wings.
    vec3 nose = vec3(normalize(in_pose.xy), 0.0);
    vec3 level = vec3(-nose.y, nose.x, 0.0) * sign(nose.x);
    vec3 top = level * cos(in_pose.z) + vec3(0.0, 0.0, sin(in_pose.z));
    mat3 turn = mat3(nose, top, cross(nose, top));
    normal = turn * in_normal;
    paint = in_colour;
    flash = in_flash;
    id = uint(in_pose.w);
    gl_Position = camera * vec4(in_place.xyz + turn * in_position * in_place.w, 1.0);
}
