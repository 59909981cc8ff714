// The faces of a box, anticlockwise from outside, and then its edges.
uniform vec3 low, high;
const int corners[60] = int[](0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1,
                              4, 5, 7, 4, 7, 6, 0, 1, 2, 3, 4, 5, 6, 7, 0, 2, 1, 3, 4, 6, 5, 7, 0, 4, 1, 5, 2, 6, 3, 7);

void main() {
    int corner = corners[gl_VertexID];
    gl_Position = projection * vec4(mix(low, high, vec3(corner & 1, corner >> 1 & 1, corner >> 2)), 1.0);
}
