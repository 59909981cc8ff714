// One seed in each square of a grid, at a place and with a phase that depend on the square alone.
uniform vec2 firstSeed;
uniform vec2 skipped;
uniform int columns;
uniform float spacing;
out vec3 seedAndPhase;

void main() {
    vec2 square = vec2(gl_VertexID % columns, gl_VertexID / columns);
    vec3 chance = scatter(uvec2(square + skipped));
    seedAndPhase = vec3(firstSeed + (square + 0.15 + 0.7 * chance.xy) * spacing, chance.z);
}
