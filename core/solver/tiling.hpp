#pragma once
#include <optional>

#include "compute/devices.hpp"
#include "setup/plan.hpp"

namespace flumen {

constexpr int usualStepsPerPass = 8;
constexpr int mostStepsPerPass = 16;

enum class Schedule { oneStep, gpuMarch, cpuMarch };

/// How one device walks over its slab. It changes the speed, never the answer.
struct Tiling {
    Schedule schedule = Schedule::oneStep;
    int steps = 1;  ///< per pass over memory
    int width = 0;  ///< rows in a strip, both rims included
    int rim = 0;
    int lanes = 1;        ///< cells per vector
    int tilesAtOnce = 1;  ///< that the device can have running
    int registers = 0;    ///< the most that a work-item may use, where the compiler can be told
    int longestTile = 0;  ///< planes
    /// The time that a plane takes on each kind of ground in kernels/contract.h.
    std::array<float, 3> groundCosts{1, 1, 1};
    bool canBeFlat = false;  ///< its program has a second kernel, for slabs with nothing worse than flat ground

    [[nodiscard]] int strips(int ny, bool periodic) const;
    bool operator==(const Tiling&) const = default;
};

/// The distance between the population arrays of a plane, in values.
int pitchFor(int ny);

/// Of one population in memory.
constexpr std::size_t storedBytes(Precision precision) {
    return precision == Precision::fp64 ? 8 : precision == Precision::fp32 ? 4 : 2;
}

/// A good tiling within the device's limits. Where a march of `stepsPerPass` does not fit, it takes fewer.
Tiling chooseTiling(const Device& device, const Plan& plan, std::optional<int> stepsPerPass);

/// A first guess at a device's cell updates a second, for use until it has been measured.
double guessSpeed(const Device& device);

}  // namespace flumen
