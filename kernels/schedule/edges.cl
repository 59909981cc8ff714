// Fetches what the boundary rules need, for the cells at the edge of the fluid, and applies them.

typedef struct {
    __global const uint* wallIndex;
    __global const struct WallLinks* walls;
    int firstCellPlane;
    __global const float* profiles;
} Edges;
#define EDGES ((Edges){wallIndex, walls, pass.firstCellPlane, profiles})

INLINE __global const struct WallLinks* findWallLinks(Edges edges, int x, uint y) {
    __global const uint* block = edges.wallIndex + edges.wallIndex[x - edges.firstCellPlane] + 2 * (y / ROWS_PER_BLOCK);
    return edges.walls + block[1] + popcount(block[0] & ((1u << y % ROWS_PER_BLOCK) - 1));
}

// Lanes without CURVED_BIT get zeros, which change nothing.
INLINE void loadLinks(Links* links, flags cell, int x, int y, int ny, Edges edges) {
#define COPY_LINKS(LANE_OF)                                 \
    UNROLLED(i, LINKS) {                                    \
        LANE_OF(links->ofArrived[i]) = found->ofArrived[i]; \
        LANE_OF(links->ofLeft[i]) = found->ofLeft[i];       \
        LANE_OF(links->push[i]) = found->push[i];           \
    }
#if LANES == 1
    __global const struct WallLinks* found = findWallLinks(edges, x, y);
    COPY_LINKS()
#else
#define THIS_LANE(vector) ((scalar*)&vector)[lane]
    FLAG words[LANES];
    storeLanes(cell, 0, words);
    UNROLLED(i, LINKS) links->ofArrived[i] = links->ofLeft[i] = links->push[i] = 0.f;
    _Pragma("nounroll") for (int lane = 0; lane < LANES; ++lane) {
        if (!(words[lane] & CURVED_BIT)) continue;
        __global const struct WallLinks* found = findWallLinks(edges, x, PERIODIC_Y ? wrapped(y + lane, ny) : y + lane);
        COPY_LINKS(THIS_LANE)
    }
#endif
}

INLINE real sideValue(int side, int q, int component, int x, int y, Edges edges, struct Constants constants) {
    const bool normal = (side < BOTTOM) == (component == 0);
    if (normal && (ruleOf(side) == MOVING_WALL || ruleOf(side) == EQUILIBRIUM_WALL)) return -0.f;
    __global const float* row = edges.profiles + profileRow(side, q, component) * constants.profilePitch;
    if (side < BOTTOM) return loadProfile(row, y, constants.ny);
    return row[PERIODIC_X ? wrappedOnce(x, constants.nx) : x];
}

// Finishes the arrivals of a cell on a side of the box.
INLINE void applySides(real g[Q], flags cell, int x, int y, Edges edges, __global const struct StepValues* now,
                       struct Constants constants) {
#define PROFILE(q, component) sideValue(side, q, component, x, y, edges, constants)
#define VELOCITY(q) scale *PROFILE(q, 0), scale *PROFILE(q, 1)
    EACH_SIDE(side) {
        if (!setsVelocity(ruleOf(side)) || !anyLane(has(cell, sideBit(side)))) continue;
        real scale = now->scales[side];
        if (ruleOf(side) == INLET) {
            const real inflow = inwards(side, PROFILE(REST, 0), PROFILE(REST, 1));
            scale = guardedScale(g, inflow, now->scales[side], now->inletAllowance, constants);
        }
        EACH(q) {
            if (entersThrough(side, q)) g[q] = sideOwns(side, q, cell) ? offMovingSurface(q, g[q], VELOCITY(q)) : g[q];
        }
        if (ruleOf(side) == EQUILIBRIUM_WALL) equilibrateArrivals(g, side, cell, VELOCITY(REST));
    }
    // Bottom and top go first, since at a corner the others build on their arrivals.
    EACH_SIDE(turn) {
        const int side = SIDES - 1 - turn;
        if (ruleOf(side) == OUTLET && anyLane(has(cell, sideBit(side)))) finishOutletGhosts(g, side, cell);
    }
    EACH_SIDE(side) {
        if (!drains(ruleOf(side)) || !anyLane(has(cell, sideBit(side)))) continue;
        if (ruleOf(side) == OUTLET) holdOutlet(g, side, cell, constants);
        if (ruleOf(side) == PRESSURE)
            holdPressure(g, side, cell, (scalar)now->scales[side] * PROFILE(REST, 0), constants);
    }
#undef VELOCITY
#undef PROFILE
}

// One step of the cells at (x, y), for schedules that can read any neighbour through AT(dx, dy, p).
#define PULL_AND_COLLIDE(g, cell, x, y, step, AT)                                          \
    do {                                                                                   \
        EACH(q) g[q] = AT(-cx(q), -cy(q), q);                                              \
        if (anyLane(cell != 0)) {                                                          \
            EACH(q)                                                                        \
                if (q != REST) g[q] = ARRIVAL(q, cell, g[q], AT, ghostOf);                 \
            if (anyLane(has(cell, CURVED_BIT))) {                                          \
                Links links;                                                               \
                loadLinks(&links, cell, x, y, constants.ny, EDGES);                        \
                EACH(q)                                                                    \
                    if (q != REST) g[q] = beginAtCurvedWall(q, g[q], AT(0, 0, q), &links); \
                finishCurvedWalls(g, &links);                                              \
            }                                                                              \
            applySides(g, cell, x, y, EDGES, history + (step), constants);                 \
        }                                                                                  \
        collide(g, constants);                                                             \
    } while (0)
