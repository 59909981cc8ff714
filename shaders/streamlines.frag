in vec3 acrossStrengthPhase;
out vec4 colour;

void main() {
    float cover = clamp(halfWidth + 0.5 - abs(acrossStrengthPhase.x), 0.0, 1.0);
    colour = vec4(ink.rgb, cover * acrossStrengthPhase.y * (0.2 + 0.65 * lightAt(acrossStrengthPhase.z)));
}
