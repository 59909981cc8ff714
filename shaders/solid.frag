uniform vec4 solidColour;
out vec4 colour;

void main() { colour = vec4(solidColour.rgb, texelFetch(source, ivec2(gl_FragCoord.xy), 0).r); }
