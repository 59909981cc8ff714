#version 330 core
uniform vec2 viewport;
uniform sampler2D flow;
uniform float topSpeed;
uniform vec3 colours[9];

vec2 cornerOfQuad(int vertex) { return vec2(vertex & 1, vertex >> 1); }

// Arithmetic, since a texture of colours costs a software renderer several times as much.
vec3 colourOfSpeed(float partOfLegend) {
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
uniform sampler2D bodies;

vec4 toClip(vec2 pixel) { return vec4(2.0 * pixel / viewport - 1.0, 0.0, 1.0); }

// As a part of the speed at the top of the legend.
vec3 wholeVelocityAt(vec2 pixel) {
    vec2 texel = min(samples * (pixel - sampled.xy) / (sampled.zw - sampled.xy), samples - 0.5);
    return textureLod(flow, texel.yx / vec2(textureSize(flow, 0)), 0.0).xyz / topSpeed;
}
vec2 velocityAt(vec2 pixel) { return wholeVelocityAt(pixel) * mat2x3(right, up); }

float solidAt(vec2 pixel) { return texelFetch(bodies, ivec2(pixel), 0).r; }

// In a 3D view, positions are in cells.
uniform mat4 projection;
uniform vec3 box;
uniform vec3 eye;
uniform vec3 cutSigns, cutAt;  // what is cut away lies beyond cutAt along each axis that has a sign

bool isCutAway(vec3 cells) {
    return cutSigns != vec3(0.0) && all(greaterThanEqual((cells - cutAt) * cutSigns, vec3(0.0)));
}
