// Sums and extremes over the fluid cells of planes [first, end), one Tally per work-group.

// The finaliser of SplitMix64 (Steele, Lea and Flood, 2014).
INLINE ulong scrambled(ulong bits) {
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9UL;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebUL;
    return bits ^ bits >> 31;
}

// Adding zero gives both zeros the same bits. Schedules differ in which they make, and nothing follows from it.
#if STORED_BITS == 64
INLINE ulong bitsOf(real value) { return as_ulong(value + 0.f); }
#else
INLINE ulong bitsOf(real value) { return as_uint(value + 0.f); }
#endif

INLINE long toTally(real value) { return convert_long_rte(value * (1 << FIXED_POINT_BITS)); }

INLINE struct Tally tallyOf(const real g[Q], long index, struct Constants constants) {
    const Moments m = pushed(momentsOf(g), -0.5f, constants);
    struct Tally cell = emptyTally();
    cell.fluidCells = 1;
    if (isRuined(g[REST], constants) || !(fabs(m.excess) < 8.f && speedSquared(m) < 1.f / 3.f)) {
        cell.ruinedCell = index;
        return cell;
    }
    cell.excessSum = toTally(m.excess);
    EACH_AXIS(axis) cell.velocitySum[axis] = toTally(m.u.along[axis]);
    cell.speedSquaredSum = toTally(speedSquared(m));
    cell.lowestExcess = cell.highestExcess = m.excess;
    cell.topSpeedSquared = speedSquared(m);
    // The collision has scaled the stress by one minus its rate.
    const real kept = fmax(constants.shearRate - 1.f, 0.5f);
    cell.eddyCells = STABILISED && strengthSquared(stressOf(g, m)) > kept * kept * constants.strongestStressSquared;
    cell.brakedCells = STABILISED && isTooFast(m, constants);
    return cell;
}

__kernel void survey(STATE_ARGUMENTS, int first, int end, int withChecksum, __global struct Tally* tallies,
                     __local struct Tally* parts) {
    struct Tally total = emptyTally();
    for (int line = first * constants.nz + get_group_id(0); line < end * constants.nz; line += get_num_groups(0)) {
        const int x = line / constants.nz, z = line % constants.nz;
        for (int y = get_local_id(0); y < constants.ny; y += get_local_size(0)) {
            if (IS_SOLID(x, y, z)) continue;
            real g[Q];
            loadCell(g, CELL(x, y, z));
            const long index = (long)line * constants.ny + y;
            struct Tally cell = tallyOf(g, index, constants);
            if (withChecksum) {
                cell.checksum = scrambled(index + 1);
                EACH(q) cell.checksum = scrambled(cell.checksum + bitsOf(g[q]));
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
