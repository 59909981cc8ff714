uniform sampler2D colours;
uniform vec4 solidColour;
out vec4 colour;

void main() {
    float stops = float(textureSize(colours, 0).x);
    float along = (0.5 + length(velocityAt(gl_FragCoord.xy)) * (stops - 1.0)) / stops;
    colour = mix(textureLod(colours, vec2(along, 0.5), 0.0), solidColour, solidAt(gl_FragCoord.xy));
}
