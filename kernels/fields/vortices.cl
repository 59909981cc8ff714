// The surface on which Q (Hunt, Wray and Moin, 1988) has some level, from samples of the flow as readFlow writes them.

INLINE int3 sizeOf(struct Samples samples) { return (int3)(samples.columns, samples.rows, samples.layers); }
INLINE int indexIn(int3 size, int3 at) { return (at.x * size.z + at.z) * size.y + at.y; }
INLINE int3 unitAlong(int axis) { return (int3)(axis == 0, axis == 1, axis == 2); }
#define THIS_SAMPLE (int3)((int)get_global_id(1), (int)get_global_id(0) % size.y, (int)get_global_id(0) / size.y)

// The level less Q, which is negative inside a vortex. Next to a body, the steps of its cells would pass for vortices.
__kernel void measureSwirl(__global const float4* flow, struct Samples samples, float level, __global float* calm) {
    const int3 size = sizeOf(samples), at = THIS_SAMPLE;
    if (any(at >= size)) return;
    float4 slopes[3];
    bool isClear = isFluid(flow[indexIn(size, at)]);
    EACH_AXIS(axis) {
        const int3 before = max(at - unitAlong(axis), (int3)(0)), after = min(at + unitAlong(axis), size - 1),
                   span = after - before;
        const float4 low = flow[indexIn(size, before)], high = flow[indexIn(size, after)];
        slopes[axis] = (high - low) / (float)(max(span.x + span.y + span.z, 1) * samples.stride);
        isClear = isClear && isFluid(low) && isFluid(high);
    }
    const float q = -0.5f * (slopes[0].x * slopes[0].x + slopes[1].y * slopes[1].y + slopes[2].z * slopes[2].z) -
                    (slopes[0].y * slopes[1].x + slopes[0].z * slopes[2].x + slopes[1].z * slopes[2].y);
    // The root is nearer to linear across a vortex, which makes the surface smoother.
    calm[indexIn(size, at)] = sqrt(level) - (isClear && isfinite(q) ? copysign(sqrt(fabs(q)), q) : 0.f);
}

INLINE float4 vertexOf(int3 cube, __global const float4* flow, __global const float* calm, struct Samples samples,
                       struct Constants constants) {
    float corners[8], speed = 0.f;
    UNROLLED(i, 8) {
        const int index =
            indexIn(sizeOf(samples), cube + (int3)(cornerOffset(i, 0), cornerOffset(i, 1), cornerOffset(i, 2)));
        corners[i] = calm[index];
        speed += fast_length(flow[index].xyz) / 8.f;
    }
    struct NetVertex vertex = {{0.f}};
    placeVertex(&vertex, corners);
    // Whole numbers first, so that two slabs round a vertex that they share alike.
    const int3 corner = (int3)(samples.x, samples.y, samples.z) + cube * samples.stride;
    const float3 cells = convert_float3(corner) + 0.5f + vload3(0, vertex.offset) * (float)samples.stride;
    return (float4)(packedPart(cells.x / constants.nx, vertex.normal[0]),
                    packedPart(cells.y / constants.ny, vertex.normal[1]),
                    packedPart(cells.z / constants.nz, vertex.normal[2]), speed);
}

// The quads of the edges that start in columns [first, end), in any order. It counts those that have no room too.
__kernel void findVortices(__global const float4* flow, __global const float* calm, struct Samples samples, int first,
                           int end, struct Constants constants, __global float4* vertices, int mostQuads,
                           volatile __global int* quads) {
    const int3 size = sizeOf(samples), at = THIS_SAMPLE;
    if (at.x < first || at.x >= end || any(at >= size - 1)) return;
    const bool isInside = calm[indexIn(size, at)] < 0.f;
    for (int axis = 0; axis < 3; ++axis) {
        if (any(at + unitAlong(axis) == 0) || (calm[indexIn(size, at + unitAlong(axis))] < 0.f) == isInside) continue;
        const int quad = atomic_inc(quads);
        for (int i = 0; i < 4 && quad < mostQuads; ++i) {
            const int3 offset = (int3)(cubeOffset(axis, isInside, i, 0), cubeOffset(axis, isInside, i, 1),
                                       cubeOffset(axis, isInside, i, 2));
            vertices[4 * quad + i] = vertexOf(at + offset, flow, calm, samples, constants);
        }
    }
}
