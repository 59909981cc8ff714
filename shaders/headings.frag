// The first pass of the flow texture: the heading, a grain of noise and a strength, in bytes that are quick to fetch.
uniform vec2 skipped;  // grains from the grid's corner, so that the noise moves with it
out vec4 colour;

void main() {
    vec2 velocity = velocityAt(pixelOf(gl_FragCoord.xy));
    colour = vec4(0.5 + 0.5 * velocity / max(length(velocity), 1e-12), scatter(uvec2(gl_FragCoord.xy + skipped)).x,
                  smoothstep(0.0, 0.02, sqrt(length(velocity))));
}
