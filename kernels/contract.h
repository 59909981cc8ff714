// What the host and the kernels must agree on. Both compile this file, as C++ and as OpenCL C.
#ifdef __cplusplus
#pragma once
#include <algorithm>
#include <cfloat>
#include <cstdint>
#define PURE constexpr
#define TABLE inline constexpr
namespace flumen::kernel {
using std::max;
using std::min;
using Int64 = std::int64_t;
using Uint64 = std::uint64_t;
#else
#define PURE static inline __attribute__((always_inline))
#define TABLE __constant
typedef long Int64;
typedef ulong Uint64;
#endif

// D2Q9 and D3Q19, ordered by x, then y, then z. The populations that cross a cut one way are then adjacent in memory,
// and reversing the order reverses each velocity.
TABLE int velocities[2][19][3] = {
    {{-1, -1, 0}, {-1, 0, 0}, {-1, 1, 0}, {0, -1, 0}, {0, 0, 0}, {0, 1, 0}, {1, -1, 0}, {1, 0, 0}, {1, 1, 0}},
    {{-1, -1, 0},
     {-1, 0, -1},
     {-1, 0, 0},
     {-1, 0, 1},
     {-1, 1, 0},
     {0, -1, -1},
     {0, -1, 0},
     {0, -1, 1},
     {0, 0, -1},
     {0, 0, 0},
     {0, 0, 1},
     {0, 1, -1},
     {0, 1, 0},
     {0, 1, 1},
     {1, -1, 0},
     {1, 0, -1},
     {1, 0, 0},
     {1, 0, 1},
     {1, 1, 0}}};
TABLE int weights36ths[2][19] = {{1, 4, 1, 4, 16, 4, 1, 4, 1},
                                 {1, 1, 2, 1, 1, 1, 2, 1, 2, 12, 2, 1, 2, 1, 1, 1, 2, 1, 1}};
// The direction of each velocity (x, y, z) that the set has, at 9 x + 3 y + z + 13.
TABLE int directions[2][27] = {
    {0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 5, 6, 6, 6, 7, 7, 7, 8, 8, 8},
    {0, 0, 0, 1, 2, 3, 4, 4, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 14, 14, 15, 16, 17, 18, 18, 18}};

PURE int directionsIn(int dimensions) { return dimensions == 2 ? 9 : 19; }
PURE int crossingIn(int dimensions) { return dimensions == 2 ? 3 : 5; }
PURE int velocityIn(int dimensions, int q, int axis) { return velocities[dimensions - 2][q][axis]; }
PURE int weight36thsIn(int dimensions, int q) { return weights36ths[dimensions - 2][q]; }
PURE int directionIn(int dimensions, int x, int y, int z) { return directions[dimensions - 2][9 * x + 3 * y + z + 13]; }

enum { LEFT, RIGHT, BOTTOM, TOP, BACK, FRONT, MOST_SIDES };
enum { STILL_WALL, PERIODIC, MOVING_WALL, EQUILIBRIUM_WALL, INLET, SLIP, OUTLET, PRESSURE };
enum { AUTOMATIC, BGK, TRT, MRT, REGULARISED };

PURE int normalOf(int side) { return side / 2; }
PURE int inwardSign(int side) { return side % 2 == 0 ? 1 : -1; }
PURE bool setsVelocity(int rule) { return rule == MOVING_WALL || rule == EQUILIBRIUM_WALL || rule == INLET; }
PURE bool drains(int rule) { return rule == OUTLET || rule == PRESSURE; }

// A cell's word, zero in plain fluid. It marks whether the cell has Interpolations, the sides with a rule of their own
// that it lies on, and the populations that arrive from a wall. A solid cell has every wall bit. In 2D it fits 16 bits.
enum { CURVED_BIT = 1, SIDE_BITS = ((1 << MOST_SIDES) - 1) << 1 };
PURE int sideBit(int side) { return 2 << side; }
PURE int wallBit(int q) { return (2 << MOST_SIDES) << q; }
PURE int wallBitsIn(int dimensions) { return wallBit(directionsIn(dimensions)) - wallBit(0); }

// What comes back from a wall is bounced + ofArrived (arrived - bounced) + ofLeft (left - bounced) + push. All three
// are zero for plain bounce-back. A cell with CURVED_BIT has one for each direction but the rest.
struct Interpolation {
    float ofArrived;  // the weight of what has arrived in the cell on its way to the wall
    float ofLeft;     // the weight of what has left the cell away from the wall
    float push;
};
PURE int linkIn(int dimensions, int q) { return q < directionsIn(dimensions) / 2 ? q : q - 1; }

// The index of Interpolations starts with each plane's offset in it. At that offset, each block of the plane's spots
// has two entries: a bit for each spot that has Interpolations, and how many cells have them before the first of those.
enum { SPOTS_PER_BLOCK = 32 };

// A side's values form lines, which run along y or else along z. A line has a row for each component of the velocity
// and each link, since links cross the side at different points. A pressure side has its excess density as component 0.
// Rows along y are padded like those of the grid.
struct ProfileShape {
    int start;
    int lineStride;  // 0 where all lines are alike
};
PURE int axisAlongLines(int side) { return normalOf(side) == 1 ? 2 : 1; }
PURE int axisAcrossLines(int side) { return normalOf(side) == 0 ? 2 : 0; }
enum { PROFILE_ROWS = 15 };
PURE int profileRowIn(int dimensions, int side, int q, int component) {
    const int slant =
        2 * velocityIn(dimensions, q, axisAcrossLines(side)) + velocityIn(dimensions, q, axisAlongLines(side));
    return 3 * (slant + 2) + component;
}

// The values that are the same for every cell, in lattice units.
struct Constants {
    int nx, ny, nz;
    struct ProfileShape profiles[MOST_SIDES];
    float shearRate, bulkRate, oddRate, evenRate;
    float shearRate36th;           // exactly a 36th
    float eddyFactor;              // 4.5 times the square of Smagorinsky's constant
    float strongestStressSquared;  // beyond which the eddy viscosity passes the fluid's own
    float speedLimitSquared;
    float healthyMiddle, healthyReach;  // of the rest population
    float force[3];
    float outletPull;         // the part of an outlet cell's excess density that its arrivals give up
    float outletConvergence;  // the most weight that an outlet gives to flow which converges along it
    float inletSpeed;         // the highest in any inlet's profile
};

// The values that change with time.
struct StepValues {
    float scales[MOST_SIDES];
    float inletAllowance;  // the excess density up to which an inlet delivers in full
};

// The first cell of a batch that was found ruined. `step` counts from 1, and is 0 while there is none.
struct Alarm {
    int step, x, y, z;
};

// Forces are linear in the populations. A term is one population's part in a body's force and then its torque.
enum { LOAD_PARTS = 6, SUM_FIXED_POINT_BITS = 38 };
struct LoadTerm {
    int x, y, z, q;
    float factors[LOAD_PARTS];
};

// The cells from y = first to before y = end, and what to add to their density.
struct Run {
    int x, z, first, end;
    float shift;
};

// Where planes are kept: plane `first` is in slot `slot`, and the following ones wrap round at `capacity`. The slots
// are in one buffer, or else dealt out in runs to MOST_BUFFERS. OpenCL lets a buffer be as small as a quarter of the
// memory.
enum { MOST_BUFFERS = 4 };
struct Ring {
    int first, slot, capacity;
    int slotsPerBuffer;
};

// What a tile has to cope with: plain fluid, or also plain bounce-back and the sides that run along x, or anything.
enum { OPEN_GROUND, FLAT_GROUND, ANY_GROUND };
PURE int bitsOn(int ground) {
    return ground == OPEN_GROUND ? 0 : ground == FLAT_GROUND ? ~(CURVED_BIT | sideBit(LEFT) | sideBit(RIGHT)) : ~0;
}

// One work-group's part of a march: planes [first, end) of a strip along x, as far as they are in the pass.
struct TilePlace {
    int yStrip, zStrip;
    int first, end;
    int ground;
};

// One launch: planes [first, end) move on by `steps`.
struct Pass {
    struct Ring from, to;
    int first, end;
    int yStrips, zStrips;
    int steps;
    int firstStep;       // row in the table of StepValues
    int firstCellPlane;  // the plane that the buffer of cell words starts with
};

// Every `stride`th cell from (x, y, z) on. They are listed by column, then by layer, then by row.
struct Samples {
    int x, y, z;
    int columns, rows, layers;
    int stride;
};

// One work-group's summary of its fluid cells. Sums are integers, so the order of adding cannot matter.
enum { FIXED_POINT_BITS = 28 };
struct Tally {
    Uint64 checksum;
    Int64 excessSum;
    Int64 velocitySum[3];
    Int64 speedSquaredSum;
    Int64 fluidCells;
    Int64 eddyCells;    // in which the eddy viscosity acts
    Int64 brakedCells;  // at the speed limit
    Int64 ruinedCell;   // (x * nz + z) * ny + y of one that is, or else -1
    float lowestExcess, highestExcess;
    float topSpeedSquared;
    float padding;
};

PURE struct Tally emptyTally() {
    const struct Tally nothing = {0, 0, {0, 0, 0}, 0, 0, 0, 0, -1, FLT_MAX, -FLT_MAX, 0.f, 0.f};
    return nothing;
}

PURE void merge(struct Tally* into, struct Tally part) {
    into->checksum += part.checksum;
    into->excessSum += part.excessSum;
    for (int axis = 0; axis < 3; ++axis) into->velocitySum[axis] += part.velocitySum[axis];
    into->speedSquaredSum += part.speedSquaredSum;
    into->fluidCells += part.fluidCells;
    into->eddyCells += part.eddyCells;
    into->brakedCells += part.brakedCells;
    into->ruinedCell = max(into->ruinedCell, part.ruinedCell);
    into->lowestExcess = min(into->lowestExcess, part.lowestExcess);
    into->highestExcess = max(into->highestExcess, part.highestExcess);
    into->topSpeedSquared = max(into->topSpeedSquared, part.topSpeedSquared);
}

#define HALF_SCALE 0x1p14f  // moves the small FP16 values of a slow flow clear of the denormals

#ifdef __cplusplus
}  // namespace flumen::kernel
#endif
