// One vertex of a mesh, as kernels/surface_net.h packs it. Light is worked out here, since quads are only a few pixels
// wide.
uniform sampler2D vertices;
uniform vec4 solidColour;  // with no alpha, the speed gives the colour
out vec3 cells;
out vec3 shade;

void main() {
    int width = textureSize(vertices, 0).x;
    vec4 texel = texelFetch(vertices, ivec2(gl_VertexID % width, gl_VertexID / width), 0);
    ivec3 bits = ivec3(texel.xyz);
    cells = box * vec3(bits >> 8) / 65535.0;
    gl_Position = projection * vec4(cells, 1.0);

    vec3 toEye = normalize(eye - cells), toLamp = normalize(toEye + vec3(0.15, 0.8, 0.0));
    vec3 normal = normalize(vec3((bits & 255) - 128) + 1e-3);
    normal = faceforward(normal, -toEye, normal);
    float diffuse = 0.3 + 0.45 * max(dot(normal, toLamp), 0.0) + 0.3 * dot(normal, toEye);
    float gleam = 0.22 * pow(max(dot(normal, normalize(toLamp + toEye)), 0.0), 30.0);
    shade = diffuse * mix(colourOf(texel.w / topSpeed), 0.85 * solidColour.rgb, solidColour.a) + gleam;
}
