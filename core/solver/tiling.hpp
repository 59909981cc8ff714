#pragma once
#include <optional>

#include "compute/devices.hpp"
#include "setup/plan.hpp"

namespace flumen {

constexpr int mostStepsPerPass = 16;

enum class Schedule { oneStep, gpuMarch, cpuMarch };

/// How a march cuts y or z. See kernels/schedule/tiles.cl.
struct Strips {
    int count = 1;
    int width = 1;
    int stride = 1;
    int lead = 0;  ///< how far before cell 0 the first begins

    [[nodiscard]] Range cellsOf(int strip) const { return Range{0, width}.shifted(strip * stride - lead); }
};

/// How one device walks over its slab. It changes the speed, never the answer.
struct Tiling {
    Schedule schedule = Schedule::oneStep;
    int steps = 1;  ///< per pass over memory
    int width = 0;  ///< of a strip along y, both rims included
    int depth = 1;  ///< the same along z
    int rim = 0;
    bool alignsRows =
        false;            ///< it spends a rim before y = 0, so that every strip stores from a multiple of its stride
    int lanes = 1;        ///< cells per vector
    int tilesAtOnce = 1;  ///< that the device can have running
    int registers = 0;    ///< the most that a work-item may use, where the compiler can be told
    int longestTile = 0;  ///< planes
    /// The time that a plane takes on each kind of ground in kernels/contract.h.
    std::array<float, 3> groundCosts{1, 1, 1};
    bool canBeFlat = false;  ///< its program has a second kernel, for slabs with nothing worse than flat ground
    int buffers = 1;         ///< that its ring is dealt out to

    [[nodiscard]] Strips stripsAlong(int axis, const Plan& plan) const;
    bool operator==(const Tiling&) const = default;
};

/// That of a plane's arrays of populations, and of its cell words.
PlaneLayout layoutOf(const Grid& grid);

/// Of one population in memory.
constexpr std::size_t storedBytes(Precision precision) {
    return precision == Precision::fp64 ? 8 : precision == Precision::fp32 ? 4 : 2;
}

std::size_t planeBytes(const Plan& plan);

/// The steps that batches and halos are whole multiples of. A pass takes this many, or a whole part of them.
int usualStepsPerPass(const Plan& plan);

/// A good tiling within the device's limits. Where a march of `stepsPerPass` does not fit, it takes fewer.
Tiling chooseTiling(const Device& device, const Plan& plan, std::optional<int> stepsPerPass);

/// A first guess at a device's cell updates a second, for use until it has been measured.
double guessSpeed(const Device& device, const Grid& grid);

}  // namespace flumen
