// Between populations and the flow as float4 values: the velocity and the excess density, which in a solid cell is -0.

#define STATE_ARGUMENTS                                                                                    \
    BUFFERS_OF(__global stored*, planes), struct Ring ring, __global const int *cells, int firstCellPlane, \
        struct Constants constants
#define IS_SOLID(x, y, z) (cells[(long)((x)-firstCellPlane) * PITCH + spotOf(y, z)] & wallBit(REST))
#define CELL(x, y, z) (PLANE_IN(planes, ring, x) + spotOf(y, z))
INLINE bool isFluid(float4 flow) { return as_int(flow.w) != as_int(-0.f); }

INLINE void loadCell(real g[Q], __global const stored* cell) {
    EACH(q) g[q] = unpack(cell[q * PITCH]);
}

INLINE float4 flowIn(__global const stored* cell, struct Constants constants) {
    real g[Q];
    loadCell(g, cell);
    const Moments m = pushed(momentsOf(g), -0.5f, constants);
    return (float4)((float)m.u.along[0], (float)m.u.along[1], D == 2 ? 0.f : (float)m.u.along[D - 1],
                    (float)m.excess + 0.f);
}
#define FLOW_AT(x, y, z) (IS_SOLID(x, y, z) ? (float4)(0.f, 0.f, 0.f, -0.f) : flowIn(CELL(x, y, z), constants))

INLINE void storeEquilibrium(__global stored* cell, float4 flow, struct Constants constants) {
    Moments m = {flow.w};
    EACH_AXIS(axis) m.u.along[axis] = axis == 0 ? flow.x : axis == 1 ? flow.y : flow.z;
    real g[Q];
    setEquilibrium(g, pushed(m, 0.5f, constants));
    EACH(q) cell[q * PITCH] = pack(g[q]);
}

// Fills whole slots, padding too, so that nothing ever computes with what the allocator left there.
__kernel void fillAtRest(__global stored* planes, struct Constants constants, int slots) {
    const int spot = get_global_id(0), slot = get_global_id(1);
    if (spot < PITCH && slot < slots) storeEquilibrium(planes + slot * PLANE + spot, (float4)(0.f), constants);
}

#define SAMPLE_POSITION                                                                                        \
    const int inColumn = get_global_id(0), column = get_global_id(1);                                          \
    const int row = D == 2 ? inColumn : inColumn % samples.rows, layer = D == 2 ? 0 : inColumn / samples.rows; \
    if (inColumn >= samples.rows * samples.layers || column >= samples.columns) return;                        \
    const long index = (long)column * samples.rows * samples.layers + inColumn;                                \
    const int x = samples.x + column * samples.stride, y = samples.y + row * samples.stride,                   \
              z = samples.z + layer * samples.stride

// Cells whose value is not marked as fluid are left as they are.
__kernel void writeFlow(STATE_ARGUMENTS, struct Samples samples, __global const float4* values, int firstValue) {
    SAMPLE_POSITION;
    const float4 flow = values[firstValue + index];
    if (isFluid(flow)) storeEquilibrium(CELL(x, y, z), flow, constants);
}

__kernel void readFlow(STATE_ARGUMENTS, struct Samples samples, __global float4* values, int firstValue) {
    SAMPLE_POSITION;
    values[firstValue + index] = FLOW_AT(x, y, z);
}

#ifdef __IMAGE_SUPPORT__
// The same values in the same order, into the first `width` texels of each row of a texture.
__kernel void paintFlow(STATE_ARGUMENTS, struct Samples samples, __write_only image2d_t texture, int width) {
    SAMPLE_POSITION;
    write_imagef(texture, (int2)((int)index % width, (int)index / width), FLOW_AT(x, y, z));
}
#endif
