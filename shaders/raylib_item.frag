#version 330
// Writes an id's colour wherever raylib's default shader would draw something opaque enough.
in vec2 fragTexCoord;
in vec4 fragColor;
uniform sampler2D texture0;
uniform vec4 colDiffuse;
uniform ivec4 id;
out vec4 colour;

void main() {
    if (texture(texture0, fragTexCoord).a * colDiffuse.a * fragColor.a < THRESHOLD) discard;
    colour = vec4(id) / 255.0;
}
