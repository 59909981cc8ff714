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
        return convert(array[PERIODIC_Y ? wrappedOnce(y, ny) : y]);    \
    }
#else
#define loadLanes VECTOR(vload)
#define storeLanes VECTOR(vstore)
#define DEFINE_LOAD(name, Result, Element, convert)                                                                  \
    INLINE Result name(__global const Element* array, int y, int ny) {                                               \
        if (!PERIODIC_Y || (y >= 0 && y + LANES <= ny)) return convert(loadLanes(0, array + y));                     \
        Element lanes[LANES];                                                                                        \
        _Pragma("nounroll") for (int lane = 0, i = wrapped(y, ny); lane < LANES; ++lane, i = wrappedOnce(i + 1, ny)) \
            lanes[lane] = array[i];                                                                                  \
        return convert(loadLanes(0, lanes));                                                                         \
    }
#endif
DEFINE_LOAD(loadPopulations, real, stored, unpack)
DEFINE_LOAD(loadProfile, real, float, VECTOR(JOIN(convert_, SCALAR)))
DEFINE_LOAD(loadCells, flags, ushort, VECTOR(JOIN(convert_, FLAG)))

// The arguments of every stepping kernel. `from` and `to` may be one buffer, but a launch never reads what it writes.
#define PASS_ARGUMENTS                                                                                         \
    __global const stored *restrict from, __global stored *restrict to, __global const ushort *restrict cells, \
        __global const uint *restrict wallIndex, __global const struct WallLinks *restrict walls,              \
        __global const float *restrict profiles, __global const struct StepValues *restrict history,           \
        volatile __global struct Alarm *alarm, struct Constants constants, struct Pass pass

// The health check of every pass: it looks at the rest populations that it loads, and reports the first ruined one.
INLINE void raiseAlarm(volatile __global struct Alarm* alarm, int x, int y, struct Pass pass) {
    if (alarm->step != 0 || atomic_cmpxchg(&alarm->step, 0, pass.firstStep + 1) != 0) return;
    alarm->x = x;
    alarm->y = y;
}
