layout(location = 0) in vec4 ends;
layout(location = 1) in vec2 radiusAndSolid;
flat out vec4 pieceEnds;
flat out vec2 pieceRadiusAndSolid;

void main() {
    float reach = radiusAndSolid.x + 1.0;
    vec2 corner = mix(min(ends.xy, ends.zw) - reach, max(ends.xy, ends.zw) + reach, cornerOfQuad(gl_VertexID));
    gl_Position = toClip(clamp(corner, vec2(0.0), viewport));
    pieceEnds = ends;
    pieceRadiusAndSolid = radiusAndSolid;
}
