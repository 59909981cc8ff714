#version 330 core
// Positions are in the framebuffer's pixels, with y up. A rectangle is left, bottom, right, top.
uniform vec2 viewport;
uniform vec4 shown;      // the part of the grid that is in view
uniform vec4 sampled;    // where the flow's texture lies
uniform sampler2D flow;  // its rows are columns of the grid
uniform sampler2D bodies;
uniform float topSpeed;

vec4 toClip(vec2 pixel) { return vec4(2.0 * pixel / viewport - 1.0, 0.0, 1.0); }

vec2 cornerOfQuad(int vertex) { return vec2(vertex & 1, vertex >> 1); }

// As a part of the speed at the top of the legend.
vec2 velocityAt(vec2 pixel) {
    return textureLod(flow, ((pixel - sampled.xy) / (sampled.zw - sampled.xy)).yx, 0.0).xy / topSpeed;
}

float solidAt(vec2 pixel) { return texelFetch(bodies, ivec2(pixel), 0).r; }
