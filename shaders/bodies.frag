flat in vec4 pieceEnds;
flat in vec2 pieceRadiusAndSolid;
out vec4 colour;

float distanceOutside(vec2 pixel, vec2 from, vec2 to, float radius) {
    if (radius == 0.0) {
        vec2 beyond = max(from - pixel, pixel - to);
        return max(beyond.x, beyond.y);
    }
    vec2 line = to - from;
    float along = clamp(dot(pixel - from, line) / max(dot(line, line), 1e-6), 0.0, 1.0);
    return distance(pixel, from + along * line) - radius;
}

void main() {
    float outside = distanceOutside(gl_FragCoord.xy, pieceEnds.xy, pieceEnds.zw, pieceRadiusAndSolid.x);
    colour = vec4(vec3(pieceRadiusAndSolid.y), clamp(0.5 - outside, 0.0, 1.0));
}
