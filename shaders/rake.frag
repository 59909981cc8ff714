uniform vec4 lineColour;
in vec2 acrossAndPhase;
out vec4 colour;

void main() {
    float cover = clamp(halfWidth + 0.5 - abs(acrossAndPhase.x), 0.0, 1.0);
    colour = vec4(lineColour.rgb, cover * (0.4 + 0.6 * lightAt(acrossAndPhase.y)));
}
