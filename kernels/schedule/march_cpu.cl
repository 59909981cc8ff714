// Up to STEPS steps per pass over memory, for CPUs.
// One work-item owns a strip of WIDTH by DEPTH cells and marches along x, LANES cells at a time. Each stage trails the
// one before by a plane, and keeps its last three planes in local memory, which on a CPU means the cache.
// Rules read one cell beyond the strip, and drop what they get. That is another array's, or else in the padding.
#define RECENT_PITCH (WIDTH * DEPTH + LANES)
#define RECENT_PLANE (Q * RECENT_PITCH)

// A CPU follows fewer streams than there are populations, and PoCL stores a vector in quarters. Clang has cures for
// both.
#if defined(__clang__) && (defined(__x86_64__) || defined(__aarch64__))
typedef packed unaligned __attribute__((aligned(sizeof(stored))));
#define FETCH_AHEAD(address, toWrite) __builtin_prefetch((__global const char*)(address) + 192, toWrite)
#define STORE_WHOLE(value, address) *(__global unaligned*)(address) = (value)
#else
#define FETCH_AHEAD(address, toWrite)
#define STORE_WHOLE(value, address) storeLanes(value, 0, address)
#endif

// A whole vector where it lies inside the rows that the strip stores, and single lanes at their ends.
static __attribute__((noinline)) void storeSomeLanes(const stored* lanes, __global stored* row, int y, Span span) {
    for (int q = 0; q < Q; ++q) {
        for (int i = max(y, span.first); i < min(y + LANES, span.end); ++i)
            row[q * PITCH + i] = lanes[q * LANES + i - y];
    }
}
INLINE void storeRows(const real g[Q], __global stored* row, int y, Span span) {
    if (y >= span.first && y + LANES <= span.end) {
        EACH(q) FETCH_AHEAD(row + q * PITCH + y, 1);
        EACH(q) STORE_WHOLE(pack(g[q]), row + q * PITCH + y);
        return;
    }
    stored lanes[Q * LANES];
    EACH(q) storeLanes(pack(g[q]), q, lanes);
    storeSomeLanes(lanes, row, y, span);
}

INLINE void watch(flags ruined, Place at, int ny, volatile __global struct Alarm* alarm, struct Pass pass) {
    if (!anyLane(ruined)) return;
    FLAG lanes[LANES];
    storeLanes(ruined, 0, lanes);
    for (int lane = 0; !lanes[lane]; ++lane) ++at.y;
    if (isPeriodic(1) || at.y < ny) raiseAlarm(alarm, at, pass);
}

__kernel __attribute__((reqd_work_group_size(1, 1, 1))) void advance(PASS_ARGUMENTS,
                                                                     __global const struct TilePlace* places) {
    __local real recent[((STEPS - 1) * 3 * RECENT_PLANE + LANES) / LANES];
#define RECENT(stage, x) ((__local scalar*)recent + LANES + ((stage)*3 + ((x)-start) % 3) * RECENT_PLANE)

    const Tile tile = tileAt(places[get_group_id(0)], pass, constants);
    if (tile.first >= tile.end) return;
    const int lastStage = pass.steps - 1, start = tile.first - pass.steps;
    const int lanesEnd = min(WIDTH, constants.ny + (isPeriodic(1) ? RIM : 0) - tile.y.origin);

    for (int front = tile.first - lastStage; front < tile.end + lastStage; ++front) {
        for (int stage = 0; stage <= lastStage; ++stage) {
            const int x = front - stage, stillNeeded = lastStage - stage;
            if (x < tile.first - stillNeeded) break;
            if (!isPeriodic(0) && (x < 0 || x >= constants.nx)) continue;

            __global const int* words = cells + (long)(x - pass.firstCellPlane) * PITCH;
            const Stored around = STORED_AROUND(x);
            __global stored* target = PLANE_IN(to, pass.to, x);
            __local const scalar* computed[3];
            UNROLLED(i, 3) computed[i] = RECENT(max(stage - 1, 0), x + i - 1);
            __local scalar* kept = RECENT(min(stage, STEPS - 2), x);
            const int firstLayer = D == 2 ? 0 : max(tile.z.first - stillNeeded, isPeriodic(2) ? INT_MIN : 0);
            const int endLayer = D == 2 ? 1 : min(tile.z.end + stillNeeded, isPeriodic(2) ? INT_MAX : constants.nz);

#define IN_RECENT(via, p) \
    loadLanes(0, computed[1 - c(via, 0)] + (p)*RECENT_PITCH + here - c(via, 2) * WIDTH - c(via, 1))
#define WATCH                                                                       \
    watch(isRuined(IN_RING(REST, REST), constants), at, constants.ny, alarm, pass); \
    EACH(q) FETCH_AHEAD(around.planes[1 - c(q, 0)] + q * PITCH + spotOf(at.y, z - c(q, 2)), 0)
#define SWEEP(AT, FIRST)                                                            \
    for (int layer = firstLayer; layer < endLayer; ++layer) {                       \
        const int z = isPeriodic(2) ? wrapped(layer, constants.nz) : layer;         \
        for (int lane = 0; lane < lanesEnd; lane += LANES) {                        \
            const Place at = {x, tile.y.origin + lane, z};                          \
            const int here = (layer - tile.z.origin) * WIDTH + lane;                \
            const flags cell = loadCells(words + spotOf(0, z), at.y, constants.ny); \
            real g[Q];                                                              \
            FIRST;                                                                  \
            PULL_AND_COLLIDE(g, cell, at, pass.firstStep + stage, AT);              \
            if (stage == lastStage) {                                               \
                storeRows(g, target + spotOf(0, z), at.y, tile.y);                  \
            } else {                                                                \
                EACH(q) *(__local real*)(kept + q * RECENT_PITCH + here) = g[q];    \
            }                                                                       \
        }                                                                           \
    }
            if (stage == 0) {
                SWEEP(IN_RING, WATCH)
            } else {
                SWEEP(IN_RECENT, )
            }
        }
    }
}
