// Fetches what the boundary rules need, for the cells at the edge of the fluid, and applies them.

typedef struct {
    __global const uint* wallIndex;
    __global const struct Interpolation* walls;
    int firstCellPlane;
    __global const float* profiles;
} Edges;
#define EDGES ((Edges){wallIndex, walls, pass.firstCellPlane, profiles})

INLINE __global const struct Interpolation* findInterpolations(Edges edges, int x, uint spot) {
    __global const uint* block =
        edges.wallIndex + edges.wallIndex[x - edges.firstCellPlane] + 2 * (spot / SPOTS_PER_BLOCK);
    return edges.walls + (long)(block[1] + popcount(block[0] & ((1u << spot % SPOTS_PER_BLOCK) - 1))) * (Q - 1);
}

#if LANES == 1
typedef __global const struct Interpolation* Links;
INLINE void loadLinks(Links* links, flags cell, Place at, int ny, Edges edges) {
    *links = findInterpolations(edges, at.x, spotOf(at.y, at.z));
}
INLINE Link linkOf(const Links* links, int q) {
    __global const struct Interpolation* found = *links + linkIn(D, q);
    return (Link){found->ofArrived, found->ofLeft, found->push};
}
#else
typedef Link Links[Q];
// Lanes without CURVED_BIT get zeros, which change nothing.
static __attribute__((noinline)) void gatherLinks(Link* links, const FLAG* words, Place at, int ny, Edges edges) {
    for (int q = 0; q < Q; ++q) links[q].ofArrived = links[q].ofLeft = links[q].push = 0.f;
    for (int lane = 0; lane < LANES; ++lane) {
        if (!(words[lane] & CURVED_BIT)) continue;
        const int y = isPeriodic(1) ? wrapped(at.y + lane, ny) : at.y + lane;
        __global const struct Interpolation* found = findInterpolations(edges, at.x, spotOf(y, at.z));
        for (uint left = words[lane] / wallBit(0); left != 0; left &= left - 1) {
            const int q = popcount(~left & (left - 1));
            ((scalar*)&links[q].ofArrived)[lane] = found[linkIn(D, q)].ofArrived;
            ((scalar*)&links[q].ofLeft)[lane] = found[linkIn(D, q)].ofLeft;
            ((scalar*)&links[q].push)[lane] = found[linkIn(D, q)].push;
        }
    }
}
INLINE void loadLinks(Links* links, flags cell, Place at, int ny, Edges edges) {
    FLAG words[LANES];
    storeLanes(cell, 0, words);
    gatherLinks(*links, words, at, ny, edges);
}
INLINE Link linkOf(const Links* links, int q) { return (*links)[q]; }
#endif

INLINE void finishCurvedWalls(real g[Q], const Links* links) {
    EACH(q)
        if (q != REST) g[q] = finishAtCurvedWall(g[q], g[opposite(q)], linkOf(links, q));
}

// The side's velocity where link q crosses it.
INLINE Vector profileOf(int side, int q, Place at, Edges edges, struct Constants constants) {
    const struct ProfileShape shape = constants.profiles[side];
    const int line = axisAcrossLines(side) == 0 ? wrappedIfPeriodic(0, at.x, constants.nx) : at.z;
    const int rowLength = axisAlongLines(side) == 1 ? ROW_PITCH : D == 2 ? 1 : constants.nz;
    Vector u;
    EACH_AXIS(axis) {
        __global const float* row =
            edges.profiles + shape.start + (long)line * shape.lineStride + profileRowIn(D, side, q, axis) * rowLength;
        const bool isZero = axis == normalOf(side) && (ruleOf(side) == MOVING_WALL || ruleOf(side) == EQUILIBRIUM_WALL);
        u.along[axis] = isZero                      ? (real)(-0.f)
                        : axisAlongLines(side) == 1 ? loadProfile(row, at.y, constants.ny)
                                                    : (real)row[at.z];
    }
    return u;
}

#define PROFILE(q) profileOf(side, q, at, edges, constants)
INLINE void applyVelocity(real g[Q], int side, flags cell, Place at, Edges edges, __global const struct StepValues* now,
                          struct Constants constants) {
    real scale = now->scales[side];
    if (ruleOf(side) == INLET)
        scale = guardedScale(g, inwards(side, PROFILE(REST)), now->scales[side], now->inletAllowance, constants);
    EACH(q) {
        if (!entersThrough(side, q)) continue;
        g[q] = sideOwns(side, q, cell) ? offMovingSurface(q, g[q], scaled(scale, PROFILE(q))) : g[q];
    }
    if (ruleOf(side) == EQUILIBRIUM_WALL) equilibrateArrivals(g, side, cell, scaled(scale, PROFILE(REST)));
}

// Finishes the arrivals of a cell on a side of the box.
INLINE void applySides(real g[Q], flags cell, Place at, Edges edges, __global const struct StepValues* now,
                       struct Constants constants) {
#define LIES_ON(side, rule) (RULE_OF(side) == (rule) && anyLane(has(cell, sideBit(side))))
    FOR_EACH_SIDE(side, if (LIES_ON(side, MOVING_WALL) || LIES_ON(side, EQUILIBRIUM_WALL) || LIES_ON(side, INLET))
                            applyVelocity(g, side, cell, at, edges, now, constants))
    // The last sides go first, since where two meet the earlier one builds on the other's arrivals.
    FOR_EACH_SIDE(turn, if (LIES_ON(SIDES - 1 - turn, OUTLET)) finishOutletGhosts(g, SIDES - 1 - turn, cell))
    FOR_EACH_SIDE(side, {
        if (LIES_ON(side, OUTLET)) holdOutlet(g, side, cell, constants);
        if (LIES_ON(side, PRESSURE))
            holdPressure(g, side, cell, (scalar)now->scales[side] * PROFILE(REST).along[0], constants);
    })
}

// Puts right the populations that have streamed into g, for schedules that can read any neighbour through AT(via, p).
#define APPLY_BOUNDARIES(g, cell, at, step, AT)                                                \
    do {                                                                                       \
        if (!anyLane(cell != 0)) break;                                                        \
        FOR_EACH(q, if (q != REST) SET_ARRIVAL(g[q], q, cell, g[q], AT, ghostOf))              \
        if (anyLane(has(cell, CURVED_BIT))) {                                                  \
            Links links;                                                                       \
            loadLinks(&links, cell, at, constants.ny, EDGES);                                  \
            EACH(q)                                                                            \
                if (q != REST) g[q] = beginAtCurvedWall(g[q], AT(REST, q), linkOf(&links, q)); \
            finishCurvedWalls(g, &links);                                                      \
        }                                                                                      \
        applySides(g, cell, at, EDGES, history + (step), constants);                           \
    } while (0)

#define PULL_AND_COLLIDE(g, cell, at, step, AT)  \
    do {                                         \
        EACH(q) g[q] = AT(q, q);                 \
        APPLY_BOUNDARIES(g, cell, at, step, AT); \
        collide(g, constants);                   \
    } while (0)

// An AT for the place `at`, which reads from the planes `around`.
#define IN_RING(via, p) loadStored(around, at, via, p, constants.ny, constants.nz)
