// Line integral convolution (Cabral and Leedom 1993): the noise, averaged along the streamline through each grain.
const int REACH = 9;
uniform float weights[2 * REACH + 1];
out vec4 colour;

void main() {
    ivec2 last = textureSize(source, 0) - 1;
    vec4 here = texelFetch(source, ivec2(gl_FragCoord.xy), 0), ahead = here, behind = here;
    vec2 forwards = gl_FragCoord.xy, backwards = forwards;
    float sum = weights[REACH] * (here.z - 0.5);
    for (int i = 1; i <= REACH; ++i) {
        forwards += 2.4 * (ahead.xy - 0.5);
        backwards -= 2.4 * (behind.xy - 0.5);
        ahead = texelFetch(source, clamp(ivec2(forwards), ivec2(0), last), 0);
        behind = texelFetch(source, clamp(ivec2(backwards), ivec2(0), last), 0);
        sum += weights[REACH + i] * (ahead.z - 0.5) + weights[REACH - i] * (behind.z - 0.5);
    }
    colour = vec4(0.5 + sum * here.w);
}
