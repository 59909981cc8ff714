in vec3 cells;
in vec3 shade;
out vec4 colour;

void main() {
    if (isCutAway(cells)) discard;
    colour = vec4(shade, 1.0);
}
