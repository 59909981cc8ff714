uniform vec4 gridCornerAndCell;  // in pixels, and then the length of a tail at the top speed
out vec2 local;
flat out vec2 lengthAndHead;

void main() {
    int width = textureSize(source, 0).x;
    vec4 speck = texelFetch(source, ivec2(gl_InstanceID % width, gl_InstanceID / width), 0);
    vec2 way = gridCornerAndCell.w * speck.zw / max(length(speck.zw), topSpeed);
    lengthAndHead = vec2(length(way), 0.0);
    gl_Position = cornerOfMark(gl_VertexID, gridCornerAndCell.xy + gridCornerAndCell.z * speck.xy - way, way,
                               halfWidth + 1.0, local);
}
