// A ribbon that faces the eye, along one stretch of a streamline. Stretches that count from -1 down go upstream.
layout(points) in;
layout(triangle_strip, max_vertices = 98) out;
const int SEGMENTS = 48;
uniform vec3 counts;  // of the samples; their texture has a row for each x and z
uniform float stride;
uniform float pulse;
in vec4 seedAndStretch[];
out vec2 acrossAndPhase;

vec3 headingAt(vec3 place) {
    vec3 at = clamp((place - 0.5) / stride, vec3(0.0), counts - 1.0);
    vec2 rows = vec2(floor(at.x), ceil(at.x)) * counts.z + at.z + 0.5, size = vec2(textureSize(flow, 0));
    vec3 velocity = mix(textureLod(flow, vec2(at.y + 0.5, rows.x) / size, 0.0).xyz,
                        textureLod(flow, vec2(at.y + 0.5, rows.y) / size, 0.0).xyz, fract(at.x));
    bool goesOn = length(velocity) > 1e-5 * topSpeed && place == clamp(place, vec3(0.0), box);
    return goesOn ? normalize(velocity) : vec3(0.0);
}

// The midpoint rule, which keeps closed streamlines closed.
vec3 follow(vec3 place, float step) { return place + step * headingAt(place + 0.5 * step * headingAt(place)); }

void main() {
    float stretch = seedAndStretch[0].w, way = stretch < 0.0 ? -1.0 : 1.0, step = way * length(box) / 220.0;
    int skipped = SEGMENTS * int(stretch < 0.0 ? -1.0 - stretch : stretch);
    vec3 place = seedAndStretch[0].xyz;
    for (int i = 0; i < skipped; ++i) place = follow(place, step);

    for (int i = 0; i <= SEGMENTS; ++i) {
        vec3 next = follow(place, step);
        if (next == place) break;
        vec4 here = projection * vec4(place, 1.0), ahead = projection * vec4(next, 1.0);
        vec2 heading = normalize((ahead.xy / ahead.w - here.xy / here.w) * viewport + 1e-6);
        for (int side = -1; side <= 1; side += 2) {
            float across = float(side) * (halfWidth + 0.5);
            gl_Position = here + vec4(2.0 * across * here.w * vec2(-heading.y, heading.x) / viewport, 0.0, 0.0);
            acrossAndPhase = vec2(across, way * float(skipped + i) / 36.0 - pulse);
            EmitVertex();
        }
        place = next;
    }
}
