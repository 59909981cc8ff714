// A ribbon along the streamline through a seed, reaching as far upstream as downstream.
layout(points) in;
layout(triangle_strip, max_vertices = 26) out;
const int SEGMENTS = 12;
uniform float spacing;
uniform float pulse;
in vec3 seedAndPhase[];
out vec3 acrossStrengthPhase;

vec2 headingOf(vec2 velocity) { return velocity / max(length(velocity), 1e-12); }

// The midpoint rule, which keeps closed streamlines closed.
vec2 follow(vec2 pixel, float stride) {
    return pixel + stride * headingOf(velocityAt(pixel + 0.5 * stride * headingOf(velocityAt(pixel))));
}

void main() {
    float stride = min(0.24 * spacing, 13.0 * halfWidth);  // any longer, and its corners would show
    vec2 pixel = seedAndPhase[0].xy;
    for (int i = 0; i < SEGMENTS / 2; ++i) pixel = follow(pixel, -stride);

    for (int i = 0; i <= SEGMENTS; ++i) {
        vec2 velocity = velocityAt(pixel);
        vec2 sideways = headingOf(vec2(-velocity.y, velocity.x));
        float along = float(i) / float(SEGMENTS);
        // Lines fade out at their ends, and where the fluid is too slow to have a direction.
        float strength = min(5.0 * min(along, 1.0 - along), 1.0) * smoothstep(0.0, 0.06, sqrt(length(velocity)));
        for (int side = -1; side <= 1; side += 2) {
            float across = float(side) * (halfWidth + 0.5);
            gl_Position = toClip(pixel + across * sideways);
            acrossStrengthPhase = vec3(across, strength, along + seedAndPhase[0].z - pulse);
            EmitVertex();
        }
        pixel = follow(pixel, stride);
    }
}
