#version 330 core
uniform vec2 viewport;
uniform sampler2D flow;
uniform float topSpeed;
uniform vec3 colours[9];

vec2 cornerOfQuad(int vertex) { return vec2(vertex & 1, vertex >> 1); }

// Arithmetic, since a texture of colours costs a software renderer several times as much.
vec3 colourOf(float partOfLegend) {
    float along = partOfLegend * float(colours.length() - 1);
    vec3 colour = colours[0];
    for (int i = 1; i < colours.length(); ++i) colour = mix(colour, colours[i], clamp(along - float(i - 1), 0.0, 1.0));
    return colour;
}

// A light travels downstream with its tail behind it, which shows the way that the fluid goes.
float lightAt(float phase) { return fract(phase) * fract(phase); }

// In a flat view, positions are in the framebuffer's pixels, with y up. A rectangle is left, bottom, right, top.
uniform vec4 shown;    // the part of the grid that is in view
uniform vec4 sampled;  // where the flow's samples lie; a row of their texture is a column of the view
uniform vec2 samples;  // how many there are, to the right and up
uniform vec3 right, up;
uniform vec2 targetSize;   // of a pass that covers what is shown with texels of its own
uniform sampler2D source;  // what an earlier pass has drawn
uniform vec4 ink;
uniform float halfWidth;  // of lines

vec4 toClip(vec2 pixel) { return vec4(2.0 * pixel / viewport - 1.0, 0.0, 1.0); }

// As a part of the speed at the top of the legend.
vec3 wholeVelocityAt(vec2 pixel) {
    vec2 texel = min(samples * (pixel - sampled.xy) / (sampled.zw - sampled.xy), samples - 0.5);
    return textureLod(flow, texel.yx / vec2(textureSize(flow, 0)), 0.0).xyz / topSpeed;
}
vec2 velocityAt(vec2 pixel) { return wholeVelocityAt(pixel) * mat2x3(right, up); }

vec2 pixelOf(vec2 texel) { return mix(shown.xy, shown.zw, texel / targetSize); }

// Three numbers from 0 to 1 that depend on the square alone.
vec3 scatter(uvec2 square) {
    uint bits = square.x * 0x9e3779b1u + square.y * 0x85ebca6bu;
    bits = (bits ^ bits >> 15) * 0xc2b2ae35u;
    bits = (bits ^ bits >> 13) * 0x27d4eb2fu;
    bits ^= bits >> 16;
    return vec3(uvec3(bits, bits >> 10, bits >> 20) & 1023u) / 1024.0;
}

// A corner of the quad around a mark that runs from `tail` along `way`, and where that is along the mark and across it.
vec4 cornerOfMark(int vertex, vec2 tail, vec2 way, float reach, out vec2 local) {
    vec2 along = way / max(length(way), 1e-6) + vec2(1e-6, 0.0);
    local = mix(vec2(-reach), vec2(length(way) + reach, reach), cornerOfQuad(vertex));
    return toClip(tail + mat2(along, -along.y, along.x) * local);
}

// In a 3D view, positions are in cells.
uniform mat4 projection;
uniform vec3 box;
uniform vec3 eye;
uniform vec3 cutSigns, cutAt;  // what is cut away lies beyond cutAt along each axis that has a sign

bool isCutAway(vec3 cells) {
    return cutSigns != vec3(0.0) && all(greaterThanEqual((cells - cutAt) * cutSigns, vec3(0.0)));
}
