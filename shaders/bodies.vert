layout(location = 0) in vec3 from;
layout(location = 1) in vec3 to;
layout(location = 2) in vec3 counted;
layout(location = 3) in vec3 radiusKindSolid;
layout(location = 4) in vec3 floorNormal;
layout(location = 5) in vec3 roofNormal;
layout(location = 6) in vec3 distancesAndAxis;
flat out mat4x3 piece;
flat out mat3 floorAndRoof;

void main() {
    vec3 reach = radiusKindSolid.x + 1.0 + (1.0 - counted) * 1e9;
    vec3 low = min(from, to) - reach, high = max(from, to) + reach;
    bool meetsSlice = low.z < 0.0 && high.z > 0.0;
    vec2 corner = cornerOfQuad(gl_VertexID);
    gl_Position = toClip(meetsSlice ? clamp(mix(low.xy, high.xy, bvec2(corner)), vec2(0.0), viewport) : vec2(0.0));
    piece = mat4x3(from, to, counted, radiusKindSolid);
    floorAndRoof = mat3(floorNormal, roofNormal, distancesAndAxis);
}
