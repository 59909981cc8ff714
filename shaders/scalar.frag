// The part of the legend at each sample of the flow. Working it out here costs far less than at each pixel.
uniform vec3 perValue;  // for speed, vorticity and pressure; only that of the field on show is not 0
uniform float zero;     // the part of the legend at which the field is 0
uniform float gauge;
out vec4 colour;

vec4 sampleAt(ivec2 offset) {
    return texelFetch(flow, clamp(ivec2(gl_FragCoord.xy) + offset.yx, ivec2(0), ivec2(samples.yx) - 1), 0);
}
float isFluid(vec4 cell) { return floatBitsToUint(cell.w) == 0x80000000u ? 0.0 : 1.0; }

void main() {
    vec4 here = sampleAt(ivec2(0)), east = sampleAt(ivec2(1, 0)), west = sampleAt(ivec2(-1, 0));
    vec4 north = sampleAt(ivec2(0, 1)), south = sampleAt(ivec2(0, -1));
    vec2 spans = 2.0 - step(gl_FragCoord.yx, vec2(1.0)) - step(samples - 1.0, gl_FragCoord.yx);
    vec2 slopes = vec2(dot(east.xyz - west.xyz, up), dot(north.xyz - south.xyz, right)) / max(spans, 1.0);
    // A solid cell takes its neighbours' pressure, or there would be a fringe along each wall.
    float fluidAround = isFluid(east) + isFluid(west) + isFluid(north) + isFluid(south);
    float excess = mix((east.w + west.w + north.w + south.w) / max(fluidAround, 1.0), here.w, isFluid(here));
    colour = vec4(zero + dot(perValue, vec3(length(here.xyz), slopes.x - slopes.y, excess - gauge)));
}
