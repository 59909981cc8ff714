#pragma once
#include <optional>

#include "compute/devices.hpp"
#include "setup/plan.hpp"

namespace flumen {

constexpr int usualStepsPerPass = 8;
constexpr int mostStepsPerPass = 16;

enum class Schedule { oneStep, gpuMarch, cpuMarch };

struct TileLengths {
    int inner = 1;
    int side = 1;  ///< in the first and the last strip
};

/// How one device walks over its slab. It changes the speed, never the answer.
struct Tiling {
    Schedule schedule = Schedule::oneStep;
    int steps = 1;  ///< per pass over memory
    int width = 0;  ///< rows in a strip, both rims included
    int rim = 0;
    int lanes = 1;        ///< cells per vector
    int tilesAtOnce = 1;  ///< that the device can have running
    int unroll = 1;       ///< planes per turn of the GPU's loop
    int registers = 0;    ///< the most that a work-item may use, where the compiler can be told
    int longestTile = 0;  ///< planes
    double sideCost = 1;  ///< how much longer a plane takes in a strip that has a side of the box

    [[nodiscard]] int strips(int ny, bool periodic) const;
    /// The lengths of tile with which a launch over `planes` ends soonest.
    [[nodiscard]] TileLengths tileLengths(int planes, int stripCount) const;
    bool operator==(const Tiling&) const = default;
};

/// The distance between the population arrays of a plane, in values.
int pitchFor(int ny);

/// A good tiling within the device's limits. Where a march of `stepsPerPass` does not fit, it takes fewer.
Tiling chooseTiling(const Device& device, const Plan& plan, std::optional<int> stepsPerPass);

/// A first guess at a device's cell updates a second, for use until it has been measured.
double guessSpeed(const Device& device);

}  // namespace flumen
