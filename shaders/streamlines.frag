uniform float halfWidth;
in vec3 acrossStrengthPhase;
out vec4 colour;

void main() {
    vec2 pixel = gl_FragCoord.xy;
    vec2 inside = step(shown.xy, pixel) * step(pixel, shown.zw);
    float cover =
        clamp(halfWidth + 0.5 - abs(acrossStrengthPhase.x), 0.0, 1.0) * inside.x * inside.y * (1.0 - solidAt(pixel));
    colour = vec4(1.0, 1.0, 1.0, cover * acrossStrengthPhase.y * (0.2 + 0.65 * lightAt(acrossStrengthPhase.z)));
}
