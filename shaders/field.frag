uniform vec4 covered;  // where the source lies; a row of it is a column of the view
uniform vec2 toLegend;
uniform vec4 solidColour;
out vec4 colour;

void main() {
    float value = textureLod(source, ((gl_FragCoord.xy - covered.xy) / (covered.zw - covered.xy)).yx, 0.0).r;
    colour = mix(vec4(colourOf(toLegend.x + toLegend.y * value), 1.0), solidColour, solidAt(gl_FragCoord.xy));
}
