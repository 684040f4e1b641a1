// Reads the host's frame at a small size. Each result is the mean of 2x2 evenly spread texels, so the
// cost does not depend on the frame's size. Results have the top row first, as NumPy wants them.
uniform sampler2D frame;
uniform vec4 taps;  // xy: texels from one tap to the next; zw: the size in texels

vec3 encode(vec3 light) {
    return mix(light * 12.92, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, greaterThan(light, vec3(0.0031308)));
}

vec3 decode(vec3 srgb) {
    return mix(srgb / 12.92, pow((srgb + 0.055) / 1.055, vec3(2.4)), greaterThan(srgb, vec3(0.04045)));
}

vec3 tap(vec2 place) {
    vec2 centre = (floor(place * taps.xy) + 0.5) / taps.zw;
    return textureLod(frame, vec2(centre.x, 1.0 - centre.y), 0.0).rgb;
}

vec3 frame_light() {
    vec2 corner = 2.0 * gl_FragCoord.xy;
    vec3 mean = 0.25 * (tap(corner + vec2(-0.5, -0.5)) + tap(corner + vec2(0.5, -0.5))
                      + tap(corner + vec2(-0.5, 0.5)) + tap(corner + vec2(0.5, 0.5)));
#if LINEAR
    // One NaN or infinity would poison the whole map. Light above white is compressed, not cut.
    mean = clamp(mix(mean, vec3(0.0), isnan(mean)), 0.0, 65504.0);
    return min(mean, 1.0) + log(max(mean, 1.0));
#else
    return decode(mean);
#endif
}
