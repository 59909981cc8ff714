flat in mat4x3 piece;
flat in mat3 floorAndRoof;
out vec4 colour;
const float BOX = 0.0, CAPSULE = 1.0, TRAPEZOID = 3.0, IMPORT = 4.0;

// As Piece::distanceOutside() has it, with the point and the line counted from the piece's start.
float distanceOutside(vec3 point, vec3 line, vec3 counted, float radius, float kind) {
    if (kind == TRAPEZOID) {
        // Its upright sides are sharp, or a seam would show between it and its neighbour.
        vec2 x = floorAndRoof[2].z == 0.0 ? vec2(point.x, line.x) : vec2(point.z, line.z);
        vec2 beyond = point * mat2x3(floorAndRoof) - floorAndRoof[2].xy;
        return x.x < -0.001 || x.x > x.y + 0.001 ? 1.0 : max(beyond.x, beyond.y);
    }
    if (kind == BOX) {
        vec3 beyond = max(-point, point - line) - (1.0 - counted) * 1e9;
        return beyond.z > 0.0 ? 1.0 : max(beyond.x, beyond.y);
    }
    float along = dot(point, line) / max(dot(line, line), 1e-6);
    if (kind == CAPSULE) return distance(point, clamp(along, 0.0, 1.0) * line) - radius;
    return max(distance(point, along * line) - radius, (abs(along - 0.5) - 0.5) * length(line));
}

void main() {
    vec3 from = piece[0], to = piece[1], counted = piece[2];
    float outside = distanceOutside((vec3(gl_FragCoord.xy, 0.0) - from) * counted, (to - from) * counted, counted,
                                    piece[3].x, piece[3].y);
    float covered = clamp(0.5 - outside, 0.0, 1.0);
    // A row of an import's texture is a column of the view.
    if (piece[3].y == IMPORT)
        covered = texelFetch(source, ivec2(clamp(gl_FragCoord.xy - from.xy, vec2(0.0), to.xy - from.xy - 1.0)).yx, 0).r;
    colour = vec4(vec3(piece[3].z), covered);
}
