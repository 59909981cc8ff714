// An arrow or, with no head, a speck with a fading tail.
in vec2 local;
flat in vec2 lengthAndHead;
out vec4 colour;

float distanceToLine(vec2 point, vec2 line) {
    return distance(point, line * clamp(dot(point, line) / max(dot(line, line), 1e-6), 0.0, 1.0));
}

void main() {
    vec2 fromTip = vec2(lengthAndHead.x - local.x, abs(local.y));
    float away = min(distanceToLine(fromTip, vec2(lengthAndHead.x, 0.0)),
                     distanceToLine(fromTip, lengthAndHead.y * vec2(1.0, 0.55)));
    float strength = lengthAndHead.y > 0.0 ? 0.9 : 1.0 - 0.9 * clamp(fromTip.x / (lengthAndHead.x + 2.0), 0.0, 1.0);
    colour = vec4(ink.rgb, strength * clamp(halfWidth + 0.5 - away, 0.0, 1.0));
}
