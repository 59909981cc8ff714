// Sums and extremes over the fluid cells of planes [first, end), one Tally per work-group.

// The finaliser of SplitMix64 (Steele, Lea and Flood, 2014).
INLINE ulong scrambled(ulong bits) {
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9UL;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebUL;
    return bits ^ bits >> 31;
}

__kernel void survey(STATE_ARGUMENTS, int first, int end, int withChecksum, __global struct Tally* tallies,
                     __local struct Tally* parts) {
    const struct Tally nothing = emptyTally();
    struct Tally total = nothing;
    for (int x = first + get_group_id(0); x < end; x += get_num_groups(0)) {
        for (int y = get_local_id(0); y < constants.ny; y += get_local_size(0)) {
            const float4 flow = flowAt(planes, ring, cells, firstCellPlane, constants, x, y);
            if (flow.w == 0.f) continue;
            const float speedSquared = flow.x * flow.x + flow.y * flow.y;
            struct Tally cell = nothing;
            cell.fluidCells = 1;
            if (speedSquared + fabs(flow.z) < FLT_MAX) {
                cell.excessSum = (long)(clamp(flow.z, -4.f, 4.f) * (1 << FIXED_POINT_BITS));
                cell.lowestExcess = cell.highestExcess = flow.z;
                cell.topSpeedSquared = speedSquared;
            } else {
                cell.notFinite = 1;
            }
            if (withChecksum) {
                cell.checksum = scrambled((ulong)x * constants.ny + y + 1);
                EACH(q) cell.checksum = scrambled(cell.checksum + as_uint(planes[offsetOf(ring, x) + q * PITCH + y]));
            }
            merge(&total, cell);
        }
    }
    parts[get_local_id(0)] = total;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) != 0) return;
    for (int i = 1; i < get_local_size(0); ++i) merge(&total, parts[i]);
    tallies[get_group_id(0)] = total;
}
