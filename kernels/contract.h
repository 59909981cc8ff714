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
enum { STILL_WALL, PERIODIC, MOVING_WALL, EQUILIBRIUM_WALL, INLET, SLIP, OUTLET, PRESSURE };
enum { AUTOMATIC, BGK, TRT, MRT, REGULARISED };

// Whether population q, arriving in a cell on this side, comes from outside the box.
PURE bool entersThrough(int side, int q) {
    return (side < BOTTOM ? cx(q) : cy(q)) == (side == LEFT || side == BOTTOM ? 1 : -1);
}
PURE bool setsVelocity(int rule) { return rule == MOVING_WALL || rule == EQUILIBRIUM_WALL || rule == INLET; }
PURE bool drains(int rule) { return rule == OUTLET || rule == PRESSURE; }

// A cell's 16-bit word, zero in plain fluid. It marks the populations that arrive from a wall, the sides with a rule of
// their own that the cell lies on, and whether it has WallLinks. A solid cell has all nine wall bits.
PURE int wallBit(int q) { return 1 << q; }
PURE int sideBit(int side) { return 1 << (Q + side); }
enum { SOLID_BIT = 1 << REST, WALL_BITS = (1 << Q) - 1, CURVED_BIT = (1 << Q) << SIDES };

// What corrects a cell's bounced populations where walls are not half-way along its links, or move. All are zero for
// plain bounce-back.
enum { LINKS = Q - 1 };
PURE int linkOf(int q) { return q < REST ? q : q - 1; }
struct WallLinks {
    float ofArrived[LINKS];  // the weight of what has arrived in the cell on its way to the wall
    float ofLeft[LINKS];     // the weight of what has left the cell away from the wall
    float push[LINKS];
};

// The index of WallLinks starts with each plane's offset in it. At that offset, each block of rows has two entries:
// a bit for each row that has WallLinks, and the number of the first of them.
enum { ROWS_PER_BLOCK = 32 };

// A side's velocities are rows of a table: one per component and per link, since links cross it at different points.
// A pressure side has its excess density in place of the first component.
enum { PROFILE_ROWS = 2 * SIDES * CROSSING };
PURE int profileRow(int side, int q, int component) {
    return (side * CROSSING + (side < BOTTOM ? cy(q) : cx(q)) + 1) * 2 + component;
}

// The values that are the same for every cell, in lattice units.
struct Constants {
    int nx, ny;
    int profilePitch;
    float shearRate, bulkRate, oddRate, evenRate;
    float shearRate36th;           // exactly a 36th
    float eddyFactor;              // 4.5 times the square of Smagorinsky's constant
    float strongestStressSquared;  // beyond which the eddy viscosity passes the fluid's own
    float speedLimitSquared;
    float healthyReach;  // of the rest population, either side of 0.1
    float forceX, forceY;
    float outletPull;         // the part of an outlet cell's excess density that its arrivals give up
    float outletConvergence;  // the most weight that an outlet gives to flow which converges along it
    float inletSpeed;         // the highest in any inlet's profile
};

// The values that change with time.
struct StepValues {
    float scales[SIDES];
    float inletAllowance;  // the excess density up to which an inlet delivers in full
};

// The first cell of a batch that was found ruined. `step` counts from 1, and is 0 while there is none.
struct Alarm {
    int step, x, y;
};

// Forces are linear in the populations. A term is one population's part in a body's force and torque.
enum { LOAD_PARTS = 3, SUM_FIXED_POINT_BITS = 38 };
struct LoadTerm {
    int x, y, q;
    float factors[LOAD_PARTS];
};

// Rows [first, end) of plane x, and what to add to their density.
struct Run {
    int x, first, end;
    float shift;
};

// Where a buffer keeps planes: plane `first` is in slot `slot`, and the following ones wrap round at `capacity`.
struct Ring {
    int first, slot, capacity;
};

// What a tile has to cope with: plain fluid, or also plain bounce-back and the bottom and top sides, or anything.
enum { OPEN_GROUND, FLAT_GROUND, ANY_GROUND };
PURE int bitsOn(int ground) {
    return ground == OPEN_GROUND ? 0 : ground == FLAT_GROUND ? WALL_BITS | sideBit(BOTTOM) | sideBit(TOP) : 0xffff;
}

// One work-group's part of a march: planes [first, end) of a strip of rows, as far as they are in the pass.
struct TilePlace {
    int strip, first, end;
    int ground;
};

// One launch: planes [first, end) move on by `steps`.
struct Pass {
    struct Ring from, to;
    int first, end;
    int strips;
    int steps;
    int firstStep;       // row in the table of StepValues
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
    Int64 eddyCells;    // in which the eddy viscosity acts
    Int64 brakedCells;  // at the speed limit
    Int64 ruinedCell;   // x * ny + y of one that is, or else -1
    float lowestExcess, highestExcess;
    float topSpeedSquared;
    float padding;
};

PURE struct Tally emptyTally() {
    const struct Tally nothing = {0, 0, 0, 0, 0, -1, FLT_MAX, -FLT_MAX, 0.f, 0.f};
    return nothing;
}

PURE void merge(struct Tally* into, struct Tally part) {
    into->checksum += part.checksum;
    into->excessSum += part.excessSum;
    into->fluidCells += part.fluidCells;
    into->eddyCells += part.eddyCells;
    into->brakedCells += part.brakedCells;
    into->ruinedCell = max(into->ruinedCell, part.ruinedCell);
    into->lowestExcess = min(into->lowestExcess, part.lowestExcess);
    into->highestExcess = max(into->highestExcess, part.highestExcess);
    into->topSpeedSquared = max(into->topSpeedSquared, part.topSpeedSquared);
}

#ifdef __cplusplus
}  // namespace flumen::kernel
#endif
