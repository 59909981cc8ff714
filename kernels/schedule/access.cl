// Memory access that all schedules share. A plane is all the cells with one x: Q arrays of PITCH values each. A cell's
// index in such an array is its spot.
#define PLANE ((long)Q * PITCH)
INLINE int spotOf(int y, int z) { return D == 2 ? y : z * ROW_PITCH + y; }

INLINE int wrapped(int i, int count) {
    const int remainder = i % count;
    return remainder < 0 ? remainder + count : remainder;
}

// The same without a division, for an index less than one turn outside.
INLINE int wrappedOnce(int i, int count) { return i < 0 ? i + count : i >= count ? i - count : i; }
INLINE int wrappedIfPeriodic(int axis, int i, int count) { return isPeriodic(axis) ? wrappedOnce(i, count) : i; }

// BUFFERS_OF lists the arguments that hold a ring, and PLANE_IN finds plane x in them.
INLINE int slotOf(struct Ring ring, int x) { return wrappedOnce(ring.slot + x - ring.first, ring.capacity); }
#if BUFFERS == 1
#define BUFFERS_OF(type, name) type name
#define PLANE_IN(name, ring, x) (name + slotOf(ring, x) * PLANE)
#else
#define BUFFERS_OF(type, name) type name, type name##1, type name##2, type name##3
INLINE __global stored* planeAmong(BUFFERS_OF(__global stored*, planes), int slotsPerBuffer, int slot) {
    const int buffer = (slot >= slotsPerBuffer) + (slot >= 2 * slotsPerBuffer) + (slot >= 3 * slotsPerBuffer);
    __global stored* first = buffer == 0 ? planes : buffer == 1 ? planes1 : buffer == 2 ? planes2 : planes3;
    return first + (slot - buffer * slotsPerBuffer) * PLANE;
}
#define PLANE_IN(name, ring, x) planeAmong(BUFFERS_OF((__global stored*), name), (ring).slotsPerBuffer, slotOf(ring, x))
#endif

// Element y of an array along y, and the LANES - 1 after it.
#if LANES == 1
#define DEFINE_LOAD(name, Result, Element, convert)                    \
    INLINE Result name(__global const Element* array, int y, int ny) { \
        return convert(array[wrappedIfPeriodic(1, y, ny)]);            \
    }
#else
#define loadLanes VECTOR(vload)
#define storeLanes VECTOR(vstore)
// A vector that wraps round is cut from the array's last and first, side by side. All such share one copy of the code.
#define DEFINE_LOAD(name, Result, Element, convert)                                                                \
    static __attribute__((noinline)) int name##Ends(Element* ends, __global const Element* array, int y, int ny) { \
        if (ny < LANES + RIM) {                                                                                    \
            for (int lane = 0; lane < LANES; ++lane) ends[lane] = array[wrapped(y + lane, ny)];                    \
            return 0;                                                                                              \
        }                                                                                                          \
        y = wrappedOnce(y, ny);                                                                                    \
        storeLanes(loadLanes(0, array + min(y, ny - LANES)), 0, ends);                                             \
        storeLanes(loadLanes(0, array), 1, ends);                                                                  \
        return max(y - (ny - LANES), 0);                                                                           \
    }                                                                                                              \
    INLINE Result name(__global const Element* array, int y, int ny) {                                             \
        if (!isPeriodic(1) || (y >= 0 && y + LANES <= ny)) return convert(loadLanes(0, array + y));                \
        Element ends[2 * LANES];                                                                                   \
        return convert(loadLanes(0, ends + name##Ends(ends, array, y, ny)));                                       \
    }
#endif
DEFINE_LOAD(loadPopulations, real, stored, unpack)
DEFINE_LOAD(loadProfile, real, float, VECTOR(JOIN(convert_, SCALAR)))
DEFINE_LOAD(loadCells, flags, int, VECTOR(JOIN(convert_, FLAG)))

// The arguments of every stepping kernel. `from` and `to` may be one buffer, but a launch never reads what it writes.
#define PASS_ARGUMENTS                                                                                \
    BUFFERS_OF(__global const stored*restrict, from), BUFFERS_OF(__global stored*restrict, to),       \
        __global const int *restrict cells, __global const uint *restrict wallIndex,                  \
        __global const struct Interpolation *restrict walls, __global const float *restrict profiles, \
        __global const struct StepValues *restrict history, volatile __global struct Alarm *alarm,    \
        struct Constants constants, struct Pass pass
#define PASSED_ON \
    BUFFERS_OF(, from), BUFFERS_OF(, to), cells, wallIndex, walls, profiles, history, alarm, constants, pass

// The first of the LANES cells that are being computed.
typedef struct {
    int x, y, z;
} Place;

// The planes before, at and after a place, as they were stored.
typedef struct {
    __global const stored* planes[3];
} Stored;
#define STORED_AROUND(x) \
    ((Stored){{PLANE_IN(from, pass.from, (x)-1), PLANE_IN(from, pass.from, x), PLANE_IN(from, pass.from, (x) + 1)}})

// Population p of the cell from which direction `via` leads to `at`. Beyond a side it is of no use, but in the plane.
INLINE real loadStored(Stored around, Place at, int via, int p, int ny, int nz) {
    const int z = c(via, 2) ? wrappedIfPeriodic(2, at.z - c(via, 2), nz) : at.z;
    return loadPopulations(around.planes[1 - c(via, 0)] + p * PITCH + spotOf(0, z), at.y - c(via, 1), ny);
}

// The health check of every pass: it looks at the rest populations that it loads, and reports the first ruined one.
INLINE void raiseAlarm(volatile __global struct Alarm* alarm, Place at, struct Pass pass) {
    if (alarm->step != 0 || atomic_cmpxchg(&alarm->step, 0, pass.firstStep + 1) != 0) return;
    alarm->x = at.x;
    alarm->y = at.y;
    alarm->z = at.z;
}
