uniform vec3 colours[9];
uniform vec4 solidColour;
out vec4 colour;

void main() {
    // Arithmetic, since a texture of colours costs a software renderer several times as much.
    float along = length(velocityAt(gl_FragCoord.xy)) * float(colours.length() - 1);
    vec3 fluid = colours[0];
    for (int i = 1; i < colours.length(); ++i) fluid = mix(fluid, colours[i], clamp(along - float(i - 1), 0.0, 1.0));
    colour = mix(vec4(fluid, 1.0), solidColour, solidAt(gl_FragCoord.xy));
}
