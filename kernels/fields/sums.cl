// Sums over lists of cells, one list to a work-group. They are in fixed point, so no split changes them.

INLINE long toFixedPoint(real value) { return convert_long_sat_rte(value * (1L << SUM_FIXED_POINT_BITS)); }

// Stores the group's sum of `part`. Unsigned, so that the values of a ruined flow may overflow.
INLINE void storeSum(ulong part, __local ulong* parts, __global ulong* sum) {
    parts[get_local_id(0)] = part;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0) {
        for (int i = 1; i < get_local_size(0); ++i) part += parts[i];
        *sum = part;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
}

// Group i sums terms [starts[i], starts[i + 1]), as far as they lie in planes [first, end).
__kernel void sumLoads(STATE_ARGUMENTS, int first, int end, __global const struct LoadTerm* terms,
                       __global const int* starts, __global ulong* sums, int firstSum, __local ulong* parts) {
    const int group = get_group_id(0);
    ulong load[LOAD_PARTS] = {0};
    for (int i = starts[group] + get_local_id(0); i < starts[group + 1]; i += get_local_size(0)) {
        const struct LoadTerm term = terms[i];
        if (term.x < first || term.x >= end) continue;
        const real value = unpack(CELL(term.x, term.y, term.z)[term.q * PITCH]);
        UNROLLED(part, LOAD_PARTS) load[part] += toFixedPoint(term.factors[part] * value);
    }
    UNROLLED(part, LOAD_PARTS) storeSum(load[part], parts, sums + firstSum + group * LOAD_PARTS + part);
}

// Shifts each run's density, which moves nothing, and sums the excess density that the run then has.
__kernel void shiftAndWeigh(STATE_ARGUMENTS, __global const struct Run* runs, __global ulong* sums,
                            __local ulong* parts) {
    const struct Run run = runs[get_group_id(0)];
    ulong excess = 0;
    for (int y = run.first + get_local_id(0); y < run.end; y += get_local_size(0)) {
        real g[Q];
        loadCell(g, CELL(run.x, y, run.z));
        if (run.shift != 0.f)
            EACH(q) CELL(run.x, y, run.z)[q * PITCH] = pack(g[q] = muladd(weight(q), run.shift, g[q]));
        excess += toFixedPoint(momentsOf(g).excess);
    }
    storeSum(excess, parts, sums + get_group_id(0));
}
