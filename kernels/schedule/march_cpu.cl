// Up to STEPS steps per pass over memory, for CPUs.
// One work-item owns a strip of WIDTH rows and marches along x, LANES cells at a time. Each stage trails the one
// before by a plane, and keeps its last three planes in local memory, which on a CPU means the L2 cache.
#define RECENT_PITCH (WIDTH + LANES)  // leaves room to read one row beyond either end
#define RECENT_PLANE (Q * RECENT_PITCH)

// A whole vector where it lies inside the rows that the strip stores, and single lanes at their ends.
INLINE void storeRows(const real g[Q], __global stored* plane, int y, Tile tile) {
    if (y >= tile.firstRow && y + LANES <= tile.endRow) {
        EACH(q) storeLanes(pack(g[q]), 0, plane + q * PITCH + y);
        return;
    }
    stored lanes[Q][LANES];
    EACH(q) storeLanes(pack(g[q]), 0, lanes[q]);
    for (int row = max(y, tile.firstRow); row < min(y + LANES, tile.endRow); ++row) {
        EACH(q) plane[q * PITCH + row] = lanes[q][row - y];
    }
}

INLINE void watch(flags ruined, int x, int y, volatile __global struct Alarm* alarm, struct Pass pass) {
    if (!anyLane(ruined)) return;
    FLAG lanes[LANES];
    storeLanes(ruined, 0, lanes);
    for (int lane = 0; !lanes[lane]; ++lane) ++y;
    raiseAlarm(alarm, x, y, pass);
}

__kernel __attribute__((reqd_work_group_size(1, 1, 1))) void advance(PASS_ARGUMENTS,
                                                                     __global const struct TilePlace* places) {
    __local real recent[((STEPS - 1) * 3 * RECENT_PLANE + LANES) / LANES];
#define RECENT(stage, x) ((__local scalar*)recent + LANES + ((stage)*3 + ((x)-start) % 3) * RECENT_PLANE)

    const Tile tile = tileAt(places[get_group_id(0)], pass, constants.ny);
    const int first = tile.first, end = tile.end;
    if (first >= end) return;
    const int lastStage = pass.steps - 1, start = first - pass.steps;
    const int lanesEnd = min(WIDTH, constants.ny + (PERIODIC_Y ? RIM : 0) - tile.origin);

    for (int front = first - lastStage; front < end + lastStage; ++front) {
        for (int stage = 0; stage <= lastStage; ++stage) {
            const int x = front - stage;
            if (x < first - (lastStage - stage)) break;
            if (!PERIODIC_X && (x < 0 || x >= constants.nx)) continue;

            __global const ushort* words = cells + (long)(x - pass.firstCellPlane) * PITCH;
            __global const stored* kept[3];
            __local const scalar* computed[3];
            UNROLLED(i, 3) {
                kept[i] = from + offsetOf(pass.from, x + i - 1);
                computed[i] = RECENT(max(stage - 1, 0), x + i - 1);
            }
#define IN_RING(dx, dy, p) loadPopulations(kept[(dx) + 1] + (p)*PITCH, y + (dy), constants.ny)
#define IN_RECENT(dx, dy, p) loadLanes(0, computed[(dx) + 1] + (p)*RECENT_PITCH + lane + (dy))
#define WATCH watch(isRuined(IN_RING(0, 0, REST), constants), x, y, alarm, pass)
#define TO_RING storeRows(g, to + offsetOf(pass.to, x), y, tile)
#define TO_RECENT \
    EACH(q) *(__local real*)(RECENT(stage, x) + q * RECENT_PITCH + lane) = g[q]
#define SWEEP(AT, FINISH)                                            \
    for (int lane = 0; lane < lanesEnd; lane += LANES) {             \
        const int y = tile.origin + lane;                            \
        const flags cell = loadCells(words, y, constants.ny);        \
        real g[Q];                                                   \
        PULL_AND_COLLIDE(g, cell, x, y, pass.firstStep + stage, AT); \
        FINISH;                                                      \
    }
            if (stage == 0) {
                SWEEP(IN_RING, WATCH; if (lastStage == 0) TO_RING; else TO_RECENT)
            } else if (stage < lastStage) {
                SWEEP(IN_RECENT, TO_RECENT)
            } else {
                SWEEP(IN_RECENT, TO_RING)
            }
        }
    }
}
