// What the host and the kernels must agree on. Both compile this file, as C++ and as OpenCL C.
#ifdef __cplusplus
#pragma once
#include <algorithm>
#include <cfloat>
#include <cstdint>
#define PURE constexpr
namespace flumen::kernel {
using std::max;
using std::min;
using Int64 = std::int64_t;
using Uint64 = std::uint64_t;
#else
#define PURE static inline __attribute__((always_inline))
typedef long Int64;
typedef ulong Uint64;
#endif

// D2Q9, ordered by x and then y. The three populations that cross a cut one way are then adjacent in memory.
enum { Q = 9, REST = 4, CROSSING = 3 };
PURE int cx(int q) { return q / 3 - 1; }
PURE int cy(int q) { return q % 3 - 1; }
PURE int direction(int x, int y) { return 3 * (x + 1) + y + 1; }
PURE int opposite(int q) { return Q - 1 - q; }

enum { LEFT, RIGHT, BOTTOM, TOP, SIDES };
enum { STILL_WALL, PERIODIC, MOVING_WALL, EQUILIBRIUM_WALL, INLET, SLIP, OUTLET };

// Whether population q, arriving in a cell on this side, comes from outside the box.
PURE bool entersThrough(int side, int q) {
    return (side < BOTTOM ? cx(q) : cy(q)) == (side == LEFT || side == BOTTOM ? 1 : -1);
}
PURE bool setsVelocity(int rule) { return rule == MOVING_WALL || rule == EQUILIBRIUM_WALL || rule == INLET; }

// A cell's 16-bit word, zero in plain fluid. It marks the populations that arrive from a still wall, and the sides
// with a rule of their own that the cell lies on. A solid cell has all nine wall bits.
PURE int wallBit(int q) { return 1 << q; }
PURE int sideBit(int side) { return 1 << (Q + side); }
enum { SOLID_BIT = 1 << REST, WALL_BITS = (1 << Q) - 1, SIDE_BITS = ((1 << SIDES) - 1) << Q };

// A side's velocities are rows of a table: one per component and per link, since links cross it at different points.
enum { PROFILE_ROWS = 2 * SIDES * CROSSING };
PURE int profileRow(int side, int q, int component) {
    return (side * CROSSING + (side < BOTTOM ? cy(q) : cx(q)) + 1) * 2 + component;
}

// The values that are the same for every cell, in lattice units.
struct Constants {
    int nx, ny;
    int profilePitch;
    float omega;
    float omega36th;  // exactly omega / 36
    float forceX, forceY;
    float outletPull;  // the part of an outlet cell's excess density that its arrivals give up
};

// Where a buffer keeps planes: plane `first` is in slot `slot`, and the following ones wrap round at `capacity`.
struct Ring {
    int first, slot, capacity;
};

// One launch: planes [first, end) move on by `steps`.
struct Pass {
    struct Ring from, to;
    int first, end;
    int planesPerTile;
    int planesPerSideTile;  // in the first and the last strip
    int steps;
    int firstStep;       // row in the table of side scales
    int firstCellPlane;  // the plane that the buffer of cell words starts with
};

// Every `stride`th cell from (x, y) on.
struct Samples {
    int x, y, columns, rows, stride;
};

// One work-group's summary of its fluid cells. Sums are integers, so the order of adding cannot matter.
enum { FIXED_POINT_BITS = 28 };
struct Tally {
    Uint64 checksum;
    Int64 excessSum;
    Int64 fluidCells;
    Int64 notFinite;
    float lowestExcess, highestExcess;
    float topSpeedSquared;
    float padding;
};

PURE struct Tally emptyTally() {
    const struct Tally nothing = {0, 0, 0, 0, FLT_MAX, -FLT_MAX, 0.f, 0.f};
    return nothing;
}

PURE void merge(struct Tally* into, struct Tally part) {
    into->checksum += part.checksum;
    into->excessSum += part.excessSum;
    into->fluidCells += part.fluidCells;
    into->notFinite += part.notFinite;
    into->lowestExcess = min(into->lowestExcess, part.lowestExcess);
    into->highestExcess = max(into->highestExcess, part.highestExcess);
    into->topSpeedSquared = max(into->topSpeedSquared, part.topSpeedSquared);
}

#ifdef __cplusplus
}  // namespace flumen::kernel
#endif
