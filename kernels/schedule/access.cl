// Memory access that all schedules share. A plane is one column of cells: Q arrays of PITCH values each.
#define PLANE (Q * PITCH)
#define PERIODIC_X (LEFT_RULE == PERIODIC)
#define PERIODIC_Y (BOTTOM_RULE == PERIODIC)

INLINE int wrapped(int i, int count) {
    const int remainder = i % count;
    return remainder < 0 ? remainder + count : remainder;
}

// The same without a division, for an index less than one turn outside.
INLINE int wrappedOnce(int i, int count) { return i < 0 ? i + count : i >= count ? i - count : i; }

INLINE int slotOf(struct Ring ring, int x) { return wrappedOnce(ring.slot + x - ring.first, ring.capacity); }
INLINE long offsetOf(struct Ring ring, int x) { return (long)slotOf(ring, x) * PLANE; }

// Element y of an array along y, and the LANES - 1 after it.
#if LANES == 1
#define DEFINE_LOAD(name, Result, Element, convert)                    \
    INLINE Result name(__global const Element* array, int y, int ny) { \
        return array[PERIODIC_Y ? wrappedOnce(y, ny) : y];             \
    }
#else
#define loadLanes JOIN(vload, LANES)
#define storeLanes JOIN(vstore, LANES)
#define DEFINE_LOAD(name, Result, Element, convert)                                                                  \
    INLINE Result name(__global const Element* array, int y, int ny) {                                               \
        if (!PERIODIC_Y || (y >= 0 && y + LANES <= ny)) return convert(loadLanes(0, array + y));                     \
        Element lanes[LANES];                                                                                        \
        _Pragma("nounroll") for (int lane = 0, i = wrapped(y, ny); lane < LANES; ++lane, i = wrappedOnce(i + 1, ny)) \
            lanes[lane] = array[i];                                                                                  \
        return convert(loadLanes(0, lanes));                                                                         \
    }
#endif
DEFINE_LOAD(loadValues, real, float, )
DEFINE_LOAD(loadCells, flags, ushort, JOIN(convert_int, LANES))

// The arguments of every stepping kernel. `from` and `to` may be one buffer, but a launch never reads what it writes.
#define PASS_ARGUMENTS                                                                                              \
    __global const float *restrict from, __global float *restrict to, __global const ushort *restrict cells,        \
        __global const float *restrict profiles, __global const float *restrict scales, struct Constants constants, \
        struct Pass pass

INLINE real sideVelocity(int side, int q, int component, int x, int y, __global const float* profiles,
                         struct Constants constants) {
    const bool normal = (side < BOTTOM) == (component == 0);
    if (normal && ruleOf(side) != INLET) return -0.f;
    __global const float* row = profiles + profileRow(side, q, component) * constants.profilePitch;
    if (side < BOTTOM) return loadValues(row, y, constants.ny);
    return row[PERIODIC_X ? wrappedOnce(x, constants.nx) : x];
}

// Finishes the arrivals of a cell on a side of the box. `scales` is this step's row, with one factor per side.
INLINE void applySides(real g[Q], flags cell, int x, int y, __global const float* profiles,
                       __global const float* scales, struct Constants constants) {
#define VELOCITY(q, component) (scales[side] * sideVelocity(side, q, component, x, y, profiles, constants))
    EACH_SIDE(side) {
        if (!setsVelocity(ruleOf(side)) || !anyLane(has(cell, sideBit(side)))) continue;
        EACH(q) {
            if (!entersThrough(side, q)) continue;
            g[q] = sideOwns(side, q, cell) ? offMovingSurface(q, g[q], VELOCITY(q, 0), VELOCITY(q, 1)) : g[q];
        }
        if (ruleOf(side) == EQUILIBRIUM_WALL) equilibrateArrivals(g, side, cell, VELOCITY(REST, 0), VELOCITY(REST, 1));
    }
#undef VELOCITY
    EACH_SIDE(side) {
        if (ruleOf(side) == OUTLET && anyLane(has(cell, sideBit(side)))) holdOutlet(g, side, cell, constants);
    }
}

// One step of the cells at (x, y), for schedules that can read any neighbour through AT(dx, dy, p).
#define PULL_AND_COLLIDE(g, cell, x, y, step, AT)                                  \
    do {                                                                           \
        EACH(q) g[q] = AT(-cx(q), -cy(q), q);                                      \
        if (anyLane(cell != 0)) {                                                  \
            EACH(q)                                                                \
                if (q != REST) g[q] = ARRIVAL(q, cell, g[q], AT);                  \
            applySides(g, cell, x, y, profiles, scales + (step)*SIDES, constants); \
        }                                                                          \
        collide(g, constants);                                                     \
    } while (0)
