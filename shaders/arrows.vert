uniform vec2 firstSeed;
uniform int columns;
uniform float spacing;
out vec2 local;
flat out vec2 lengthAndHead;

void main() {
    vec2 middle = firstSeed + (vec2(gl_InstanceID % columns, gl_InstanceID / columns) + 0.5) * spacing;
    vec2 velocity = velocityAt(middle), way = 1.2 * spacing * velocity / max(length(velocity), 1.0);
    lengthAndHead = vec2(length(way), min(0.4 * length(way), 0.22 * spacing));
    gl_Position = cornerOfMark(gl_VertexID, middle - way / 2.0, way, 0.6 * lengthAndHead.y + halfWidth + 1.0, local);
}
