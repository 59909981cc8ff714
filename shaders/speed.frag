uniform vec4 solidColour;
out vec4 colour;

void main() {
    vec3 fluid = colourOfSpeed(length(wholeVelocityAt(gl_FragCoord.xy)));
    colour = mix(vec4(fluid, 1.0), solidColour, solidAt(gl_FragCoord.xy));
}
