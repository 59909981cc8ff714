// A streamline is too long for one geometry shader, so each seed is drawn several times, a stretch at a time.
uniform vec3 from, to;
uniform int seeds;
out vec4 seedAndStretch;

void main() {
    const int UPSTREAM = 2;
    seedAndStretch = vec4(mix(from, to, float(gl_VertexID % seeds) / float(seeds - 1)), gl_VertexID / seeds - UPSTREAM);
}
