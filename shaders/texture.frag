out vec4 colour;

// Lighter and darker in equal parts, so that the legend's colours hold on average.
void main() {
    float streak = textureLod(source, gl_FragCoord.xy / targetSize, 0.0).r - 0.5;
    colour = vec4(vec3(step(0.0, streak)), (streak > 0.0 ? 0.7 : 1.1) * abs(streak));
}
