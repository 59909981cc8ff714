uniform vec4 covered;  // where the source lies; a row of it is a column of the view
uniform vec2 toLegend;
out vec4 colour;

void main() {
    float value = textureLod(source, ((pixelOf(gl_FragCoord.xy) - covered.xy) / (covered.zw - covered.xy)).yx, 0.0).r;
    colour = vec4(colourOf(toLegend.x + toLegend.y * value), 1.0);
}
