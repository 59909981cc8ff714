#include "solver/tiling.hpp"

#include <bit>

#include "kernels/contract.h"

namespace flumen {
namespace {

constexpr int rowAlignment = 32;

/// Drivers that run GPU-style work-items on a CPU state a small local memory, and gain nothing from marching.
bool marchesOnCpu(const Device& device) { return device.localBytes >= 128 << 10 && device.floatLanes >= 4; }

/// How many floats a number takes up while it is computed with.
int floatsPerNumber(const Plan& plan) { return plan.method.precision == Precision::fp64 ? 2 : 1; }

Tiling cpuTiling(const Device& device, const Plan& plan, int steps) {
    Tiling tiling{
        .schedule = Schedule::cpuMarch,
        .steps = steps,
        .rim = roundUp(steps, 8),
        .lanes = static_cast<int>(std::bit_floor(std::min(device.floatLanes, 16) + 0U)) / floatsPerNumber(plan),
        .tilesAtOnce = device.computeUnits,
        .longestTile = 512};
    // Local memory is the size of a cache, which the planes on their way in and out need too.
    const std::uint64_t budget = std::min<std::uint64_t>(device.localBytes * 3 / 4, 448 << 10);
    const std::size_t bytesPerRow = sizeof(float) * floatsPerNumber(plan) * kernel::Q * 3 * (steps - 1);
    const int widest = (static_cast<int>(budget / bytesPerRow) / tiling.lanes - 2) * tiling.lanes;
    if (widest < 4 * tiling.rim) return steps > 2 ? cpuTiling(device, plan, steps - 1) : Tiling{};

    // Equal strips, worked out from the padded height so that grids of about one size share a program.
    const int rows = roundUp(plan.grid.ny, rowAlignment);
    tiling.width = widest;
    const int strips = tiling.strips(rows, plan.isPeriodic(1));
    const int overlap = 2 * tiling.rim * (plan.isPeriodic(1) ? strips : strips - 1);
    tiling.width = roundUp(divideUp(rows + overlap, strips), tiling.lanes);
    tiling.width = std::max(tiling.width, 4 * tiling.rim);
    return tiling;
}

Tiling gpuTiling(const Device& device, const Plan& plan, int steps) {
    // Left alone, NVIDIA's compiler takes so many of a unit's 65,536 registers that only two groups fit. On an H100
    // four do best. FP64 needs all that it can get.
    const int registers = plan.method.precision == Precision::fp64 ? 255 : 128;
    const auto isPlain = [&](Side side) { return plan.sides[side].rule == SideRule::stillWall || plan.isPeriodic(0); };
    const bool limitsRegisters = steps <= usualStepsPerPass && device.hasExtension("cl_nv_compiler_options");
    const Tiling tiling{.schedule = Schedule::gpuMarch,
                        .steps = steps,
                        .width = static_cast<int>(std::min<std::size_t>(128, std::bit_floor(device.largestGroup))),
                        .rim = roundUp(steps, 4),
                        .tilesAtOnce = device.computeUnits * (512 / registers),
                        .registers = limitsRegisters ? registers : 0,
                        .longestTile = 400,
                        .groundCosts = {1, 1.7F, 4},
                        .canBeFlat = isPlain(leftSide) && isPlain(rightSide)};
    if (tiling.width < 4 * tiling.rim) return steps > 2 ? gpuTiling(device, plan, steps - 1) : Tiling{};
    return tiling;
}

}  // namespace

int Tiling::strips(int ny, bool periodic) const {
    return std::max(divideUp(periodic ? ny : ny - 2 * rim, width - 2 * rim), 1);
}

int pitchFor(int ny) {
    const int pitch = roundUp(ny, rowAlignment);
    // Arrays a multiple of 1 KiB apart would fight over the same cache sets.
    return pitch % 256 == 0 ? pitch + rowAlignment : pitch;
}

Tiling chooseTiling(const Device& device, const Plan& plan, std::optional<int> stepsPerPass) {
    const int steps = stepsPerPass.value_or(usualStepsPerPass);
    if (steps == 1) return {};
    if (!device.isCpu) {
        // On a tiny grid, tiles are so short that they would spend most of their time filling their stages.
        const Tiling march = gpuTiling(device, plan, steps);
        const std::int64_t fewestCellsPerUnit = march.canBeFlat ? 2000 : 4500;
        const bool mustMarch = stepsPerPass || plan.method.precision == Precision::fp16;
        return mustMarch || plan.grid.cells() >= fewestCellsPerUnit * device.computeUnits ? march : Tiling{};
    }
    return marchesOnCpu(device) ? cpuTiling(device, plan, steps) : Tiling{};
}

double guessSpeed(const Device& device) {
    // Cell updates per compute unit and second, from an H100, a recent CPU core, and a CPU playing a GPU.
    if (!device.isCpu) return device.computeUnits * (device.sharesHostMemory ? 1e8 : 1.5e9);
    return device.computeUnits * (marchesOnCpu(device) ? 3e7 * device.floatLanes : 5e6);
}

}  // namespace flumen
