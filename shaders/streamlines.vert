// One seed in each square of a grid, at a place and with a phase that depend on the square alone.
uniform vec2 firstSeed;
uniform vec2 skipped;
uniform int columns;
uniform float spacing;
out vec3 seedAndPhase;

vec3 scatter(uvec2 square) {
    uint bits = square.x * 0x9e3779b1u + square.y * 0x85ebca6bu;
    bits = (bits ^ bits >> 15) * 0xc2b2ae35u;
    bits ^= bits >> 13;
    return vec3(uvec3(bits, bits >> 10, bits >> 20) & 1023u) / 1024.0;
}

void main() {
    vec2 square = vec2(gl_VertexID % columns, gl_VertexID / columns);
    vec3 chance = scatter(uvec2(square + skipped));
    seedAndPhase = vec3(firstSeed + (square + 0.15 + 0.7 * chance.xy) * spacing, chance.z);
}
