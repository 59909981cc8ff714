#include "solver/tiling.hpp"

#include <bit>

#include "lattice/velocity_set.hpp"

namespace flumen {
namespace {

constexpr int rowAlignment = 32;

/// Drivers that run GPU-style work-items on a CPU state a small local memory, and gain nothing from marching.
bool marchesOnCpu(const Device& device) { return device.localBytes >= 128 << 10 && device.floatLanes >= 4; }

/// How many floats a number takes up while it is computed with.
int floatsPerNumber(const Plan& plan) { return plan.method.precision == Precision::fp64 ? 2 : 1; }

/// The narrowest strips, in steps of `granule`, of which no more are needed than of those that `tiling` has.
int evenWidth(const Tiling& tiling, int axis, const Plan& plan, int granule) {
    const int strips = tiling.stripsAlong(axis, plan).count;
    Tiling narrower = tiling;
    int& width = axis == 1 ? narrower.width : narrower.depth;
    do {
        width -= granule;
    } while (width > 2 * tiling.rim && narrower.stripsAlong(axis, plan).count == strips);
    return width + granule;
}

/// Gives a 3D tiling the section that costs least, and none if no section is worth marching.
template <class Limit, class Cost>
Tiling withCheapestSection(Tiling tiling, const Plan& plan, Range widths, int granule, Limit mostCells,
                           Cost costOfSection) {
    Tiling best;
    double least = std::numeric_limits<double>::infinity();
    for (tiling.width = widths.first; tiling.width < widths.end; tiling.width += granule) {
        tiling.depth = mostCells(tiling.width) / tiling.width;
        if (std::min(tiling.width, tiling.depth) < 3 * tiling.rim) continue;
        tiling.depth = evenWidth(tiling, 2, plan, 1);
        const double cost =
            costOfSection(tiling) * tiling.stripsAlong(1, plan).count * tiling.stripsAlong(2, plan).count;
        if (cost < least) std::tie(best, least) = std::pair(tiling, cost);
    }
    return best;
}

Tiling cpuTiling(const Device& device, const Plan& plan, int steps) {
    const bool is3d = plan.grid.dimensions() == 3;
    Tiling tiling{
        .schedule = Schedule::cpuMarch,
        .steps = steps,
        .rim = is3d ? steps - 1 : roundUp(steps, 8),
        .lanes = static_cast<int>(std::bit_floor(std::min(device.floatLanes, 16) + 0U)) / floatsPerNumber(plan),
        .tilesAtOnce = device.computeUnits,
        .longestTile = 512};
    // Local memory is the size of a cache, which the planes on their way in and out need too.
    const std::uint64_t budget = std::min<std::uint64_t>(device.localBytes * 3 / 4, (is3d ? 768 : 448) << 10);
    const std::size_t bytesPerCell =
        sizeof(float) * floatsPerNumber(plan) * VelocitySet::of(plan.grid).size() * 3 * (steps - 1);
    const int mostCells = (static_cast<int>(budget / bytesPerCell) / tiling.lanes - 2) * tiling.lanes;
    if (is3d) {
        // Short rows defeat the prefetcher. The stages need half of the rims along z, on average.
        return withCheapestSection(
            tiling, plan, {tiling.lanes, mostCells}, tiling.lanes, [&](int /*width*/) { return mostCells; },
            [](const Tiling& tried) { return (tried.width + 48.0) * (tried.depth - tried.rim); });
    }
    if (mostCells < 4 * tiling.rim) return {};
    // Equal strips, worked out from the padded height so that grids of about one size share a program.
    Plan padded{.grid = {plan.grid.nx, roundUp(plan.grid.ny, rowAlignment)}};
    padded.sides[bottomSide].rule = plan.sides[bottomSide].rule;
    tiling.width = mostCells;
    tiling.width = std::max(evenWidth(tiling, 1, padded, tiling.lanes), 4 * tiling.rim);
    return tiling;
}

Tiling gpuTiling(const Device& device, const Plan& plan, int steps) {
    // Left alone, NVIDIA's compiler takes so many of a unit's 65,536 registers that few work-items fit. On an H100
    // 512 do best. FP64 needs all the registers that it can get.
    const int registers = plan.method.precision == Precision::fp64 ? 255 : 128;
    const int itemsPerUnit = 65536 / roundUp(registers, 8);
    const auto isPlain = [&](Side side) { return plan.sides[side].rule == SideRule::stillWall || plan.isPeriodic(0); };
    const bool limitsRegisters =
        device.hasExtension("cl_nv_compiler_options") && (steps <= 8 || plan.grid.dimensions() == 3);
    Tiling tiling{.schedule = Schedule::gpuMarch,
                  .steps = steps,
                  .registers = limitsRegisters ? registers : 0,
                  .longestTile = 400,
                  .groundCosts = {1, 1.7F, 4},
                  .canBeFlat = isPlain(leftSide) && isPlain(rightSide)};
    const int mostItems = static_cast<int>(std::min<std::size_t>(itemsPerUnit, std::bit_floor(device.largestGroup)));
    if (plan.grid.dimensions() == 2) {
        tiling.width = std::min(128, mostItems);
        tiling.rim = roundUp(steps, 4);
        tiling.tilesAtOnce = device.computeUnits * itemsPerUnit / 128;
        return tiling.width < 4 * tiling.rim ? Tiling{} : tiling;
    }
    tiling.rim = steps - 1;
    tiling.alignsRows = true;
    tiling.tilesAtOnce = device.computeUnits;
    tiling.groundCosts = {1, 1.3F, 2};
    // kernels/schedule/exchange.cl keeps 16 padded arrays, and 32 rails.
    const int perArray = static_cast<int>(device.localBytes / (16 * sizeof(float) * floatsPerNumber(plan)));
    const auto mostCells = [&](int width) {
        return std::min(mostItems, perArray - 2 * (width + std::max(width, mostItems / width) + 3));
    };
    // Memory sets the pace. The rows that a tile stores start and end on 32 bytes, and it reads 32 more at either end.
    const int granule = 32 / static_cast<int>(storedBytes(plan.method.precision));
    return withCheapestSection(
        tiling, plan, Range{granule, 33}.shifted(2 * tiling.rim), granule, mostCells,
        [&](const Tiling& tried) { return 1.0 * (tried.width - 2 * tried.rim + 2 * granule) * tried.depth; });
}

Tiling marchOf(const Device& device, const Plan& plan, int steps) {
    if (device.isCpu ? !marchesOnCpu(device) : steps == 1) return {};
    // On a CPU even a single step is worth a march, for its vectors.
    Tiling tiling = device.isCpu ? cpuTiling(device, plan, std::max(steps, 2)) : gpuTiling(device, plan, steps);
    if (tiling.schedule == Schedule::oneStep) return steps == 1 ? tiling : marchOf(device, plan, steps - 1);
    tiling.steps = std::min(tiling.steps, steps);
    return tiling;
}

Tiling fastestTiling(const Device& device, const Plan& plan) {
    const int pass = usualStepsPerPass(plan);
    // Four steps of a 3D flow pay only with room for large tiles.
    const bool hasRoom = !device.isCpu && device.largestGroup >= 512 && plan.method.precision != Precision::fp64;
    const Tiling march = marchOf(device, plan, hasRoom || pass != 4 ? pass : 2);
    // On a tiny grid, a GPU's tiles are so short that they would spend most of their time filling their stages.
    const std::int64_t fewestCellsPerUnit = plan.grid.dimensions() == 3 ? 24'000 : march.canBeFlat ? 2000 : 4500;
    return device.isCpu || plan.grid.cells() >= fewestCellsPerUnit * device.computeUnits ? march : Tiling{};
}

}  // namespace

Strips Tiling::stripsAlong(int axis, const Plan& plan) const {
    if (axis == plan.grid.dimensions()) return {};
    Strips strips{.width = axis == 1 ? width : depth};
    strips.stride = strips.width - 2 * rim;
    strips.lead = plan.isPeriodic(axis) || (axis == 1 && alignsRows) ? rim : 0;
    // A side that is not periodic spoils nothing, so the last strip needs no rim there.
    const int covered = strips.lead + plan.grid.size()[axis] + (plan.isPeriodic(axis) ? rim : 0);
    strips.count = std::max(divideUp(covered - 2 * rim, strips.stride), 1);
    return strips;
}

PlaneLayout layoutOf(const Grid& grid) {
    const int rowPitch = roundUp(grid.ny, grid.dimensions() == 2 ? rowAlignment : 8);
    // In 3D, the vectors of the last row may reach beyond it.
    const int pitch = grid.dimensions() == 2 ? rowPitch : roundUp(rowPitch * grid.nz + 16, rowAlignment);
    // Arrays a multiple of 1 KiB apart would fight over the same cache sets.
    return {rowPitch, pitch % 256 == 0 ? pitch + rowAlignment : pitch};
}

std::size_t planeBytes(const Plan& plan) {
    return storedBytes(plan.method.precision) * VelocitySet::of(plan.grid).size() * layoutOf(plan.grid).pitch;
}

int usualStepsPerPass(const Plan& plan) {
    if (plan.grid.dimensions() == 2) return 8;
    // Beside the stabilisers, a GPU has no registers for a fourth step.
    return plan.method.isStabilised() && plan.method.precision == Precision::fp32 ? 3 : 4;
}

Tiling chooseTiling(const Device& device, const Plan& plan, std::optional<int> stepsPerPass) {
    if (plan.method.precision == Precision::fp16) stepsPerPass = stepsPerPass.value_or(usualStepsPerPass(plan));
    Tiling tiling = stepsPerPass ? marchOf(device, plan, *stepsPerPass) : fastestTiling(device, plan);
    const double ringOfWholeGrid = 1.2 * static_cast<double>(planeBytes(plan)) * (plan.grid.nx + 6 * tiling.steps);
    if (ringOfWholeGrid > static_cast<double>(device.largestBufferBytes)) tiling.buffers = kernel::MOST_BUFFERS;
    return tiling;
}

double guessSpeed(const Device& device, const Grid& grid) {
    // Cell updates per compute unit and second in 2D, from an H100, a recent CPU core, and a CPU playing a GPU.
    const double perUnit = !device.isCpu          ? (device.sharesHostMemory ? 1e8 : 1.5e9)
                           : marchesOnCpu(device) ? 3e7 * device.floatLanes
                                                  : 5e6;
    return device.computeUnits * perUnit / (grid.dimensions() == 2 ? 1 : 5);
}

}  // namespace flumen
