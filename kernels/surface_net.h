// Surface nets (Gibson, 1998): each edge of a grid on which a value changes sign gives a quad, whose vertices lie in
// the four cubes around that edge. The kernels find vortices with it and the window bodies, so both compile this file.
#ifdef __cplusplus
#pragma once
#include "kernels/contract.h"
namespace flumen::kernel {
#endif

PURE int cornerOffset(int corner, int axis) { return corner >> axis & 1; }

// From the start of an edge along `edgeAxis` to the first corner of the cube that holds one vertex of its quad. The
// vertices form a strip, which is anticlockwise as seen from where the value is positive.
PURE int cubeOffset(int edgeAxis, bool rises, int vertex, int axis) {
    return axis == edgeAxis ? 0 : cornerOffset(rises ? vertex : vertex ^ 1, axis == (edgeAxis + 1) % 3 ? 0 : 1) - 1;
}

struct NetVertex {
    float offset[3];  // from its cube's first corner
    float normal[3];  // towards positive values, with a largest part of 1
};

// `vertex` starts as zeros.
PURE void placeVertex(struct NetVertex* vertex, const float corners[8]) {
    float crossings = 0;
    for (int edge = 0; edge < 24; ++edge) {
        const int start = edge / 3;
        const int along = edge % 3;
        const float change = corners[start | 1 << along] - corners[start];
        vertex->normal[along] += change;
        if ((corners[start] < 0) == (corners[start | 1 << along] < 0)) continue;
        for (int axis = 0; axis < 3; ++axis) {
            vertex->offset[axis] += axis == along ? -corners[start] / change : (float)cornerOffset(start, axis);
        }
        ++crossings;
    }
    float largest = FLT_MIN;
    for (int axis = 0; axis < 3; ++axis) largest = max(largest, max(vertex->normal[axis], -vertex->normal[axis]));
    for (int axis = 0; axis < 3; ++axis) {
        vertex->offset[axis] /= crossings;
        vertex->normal[axis] /= largest;
    }
}

// A vertex is one texel. Each of its first three parts is a whole number: 16 bits of the position, as a part of the
// box, above 8 bits of the normal. The last is the speed. shaders/surface.vert takes them apart.
enum { TEXELS_PER_MESH_ROW = 1024, QUADS_PER_MESH_ROW = TEXELS_PER_MESH_ROW / 4 };
PURE float packedPart(float partOfBox, float normal) {
    return (float)((int)(min(max(partOfBox, 0.f), 1.f) * 65535) * 256 + (int)(128 + 127 * normal));
}

#ifdef __cplusplus
}  // namespace flumen::kernel
#endif
