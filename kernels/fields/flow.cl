// Between populations and the flow as float4 values: velocity in x and y, excess density, and 1 where it is fluid.

#define STATE_ARGUMENTS                                                                          \
    __global stored *planes, struct Ring ring, __global const ushort *cells, int firstCellPlane, \
        struct Constants constants
#define IS_SOLID(x, y) (cells[(long)((x)-firstCellPlane) * PITCH + (y)] & SOLID_BIT)
#define CELL(x, y) (planes + offsetOf(ring, x) + (y))

INLINE void loadCell(real g[Q], __global const stored* cell) {
    EACH(q) g[q] = unpack(cell[q * PITCH]);
}

INLINE float4 flowIn(__global const stored* cell, struct Constants constants) {
    real g[Q];
    loadCell(g, cell);
    const Moments m = pushed(momentsOf(g), -0.5f, constants);
    return (float4)((float)m.x, (float)m.y, (float)m.excess, 1.f);
}
#define FLOW_AT(x, y) (IS_SOLID(x, y) ? (float4)(0.f) : flowIn(CELL(x, y), constants))

INLINE void storeEquilibrium(__global stored* cell, float4 flow, struct Constants constants) {
    real g[Q];
    setEquilibrium(g, pushed((Moments){flow.z, flow.x, flow.y}, 0.5f, constants));
    EACH(q) cell[q * PITCH] = pack(g[q]);
}

// Fills whole slots, padding too, so that nothing ever computes with what the allocator left there.
__kernel void fillAtRest(__global stored* planes, struct Constants constants, int slots) {
    const int y = get_global_id(0), slot = get_global_id(1);
    if (y < PITCH && slot < slots) storeEquilibrium(planes + (long)slot * PLANE + y, (float4)(0.f), constants);
}

#define SAMPLE_POSITION                                           \
    const int row = get_global_id(0), column = get_global_id(1);  \
    if (row >= samples.rows || column >= samples.columns) return; \
    const int x = samples.x + column * samples.stride, y = samples.y + row * samples.stride

// Cells whose value is not marked as fluid are left as they are.
__kernel void writeFlow(STATE_ARGUMENTS, struct Samples samples, __global const float4* values) {
    SAMPLE_POSITION;
    const float4 flow = values[(long)column * samples.rows + row];
    if (flow.w != 0.f) storeEquilibrium(CELL(x, y), flow, constants);
}

__kernel void readFlow(STATE_ARGUMENTS, struct Samples samples, __global float4* values) {
    SAMPLE_POSITION;
    values[(long)column * samples.rows + row] = FLOW_AT(x, y);
}

#ifdef __IMAGE_SUPPORT__
// The same values in the same order, into a texture: its rows are columns of the flow.
__kernel void paintFlow(STATE_ARGUMENTS, struct Samples samples, __write_only image2d_t texture) {
    SAMPLE_POSITION;
    write_imagef(texture, (int2)(row, column), FLOW_AT(x, y));
}
#endif
