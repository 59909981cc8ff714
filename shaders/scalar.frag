// The part of the legend at each sample of the flow. Working it out here costs far less than at each pixel.
uniform float perValue;
uniform float gauge;
out vec4 colour;

// A row of the flow's texture is a column of the view.
const ivec2 EAST = ivec2(0, 1), NORTH = ivec2(1, 0);
ivec2 inPicture(ivec2 texel) { return clamp(texel, ivec2(0), ivec2(samples.yx) - 1); }
vec4 sampleAt(ivec2 texel) { return texelFetch(flow, inPicture(texel), 0); }
bool isFluid(vec4 cell) { return floatBitsToUint(cell.w) != 0x80000000u; }

// A solid cell stands for a neighbour that is fluid, or there would be a fringe along each wall.
ivec2 nearestFluid(ivec2 texel) {
    for (int i = 0; i < 4 && !isFluid(sampleAt(texel)); ++i)
        texel = inPicture(ivec2(gl_FragCoord.xy) + (i < 2 ? EAST : NORTH) * (i % 2 * 2 - 1));
    return texel;
}

// From one side only, where the other is solid or beyond the picture.
vec3 slopeAt(ivec2 texel, vec4 here, ivec2 way) {
    vec4 ahead = sampleAt(texel + way), behind = sampleAt(texel - way);
    vec2 counts =
        vec2(isFluid(ahead) && inPicture(texel + way) != texel, isFluid(behind) && inPicture(texel - way) != texel);
    return (counts.x * (ahead - here) + counts.y * (here - behind)).xyz / max(counts.x + counts.y, 1.0);
}

void main() {
#if defined(SPEED)
    colour = vec4(perValue * length(sampleAt(ivec2(gl_FragCoord.xy)).xyz));
#else
    ivec2 texel = nearestFluid(ivec2(gl_FragCoord.xy));
    vec4 here = sampleAt(texel);
#if defined(VORTICITY)
    colour = vec4(0.5 + perValue * (dot(slopeAt(texel, here, EAST), up) - dot(slopeAt(texel, here, NORTH), right)));
#else
    colour = vec4(0.5 + perValue * (here.w - gauge));
#endif
#endif
}
