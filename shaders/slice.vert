uniform vec3 corner;
out vec2 place;

void main() {
    place = cornerOfQuad(gl_VertexID);
    gl_Position = projection * vec4(corner + box * (place.x * right + place.y * up), 1.0);
}
