#include "solver/memory_budget.hpp"

#include <cmath>
#include <numeric>

#include "kernels/contract.h"
#include "setup/cell_words.hpp"

namespace flumen {
namespace {

constexpr double gibibyte = 1 << 30;

std::vector<StorageShape> tightShapes(const Arrangement& arrangement) {
    std::vector<StorageShape> shapes;
    for (const SlabSpec& slab : arrangement.slabs) {
        const Range reach = planesRead(slab, arrangement.haloDepth);
        shapes.push_back({reach, reach.size() + std::max(reach.size() / 7, 4 * slab.tiling.steps)});
    }
    return shapes;
}

StorageShape roomyShape(const SlabSpec& slab, const Grid& grid) {
    SlabSpec widest = slab;
    widest.planes = slab.planes.grown(std::max(slab.planes.size() / 4, grid.nx / 8)).within({0, grid.nx});
    const Range reach = planesRead(widest, std::min(deepestHalo, grid.nx));
    return {reach, 2 * reach.size()};
}

/// The limit that a set of shapes comes nearest to, or passes by most.
struct Squeeze {
    const Device* device = nullptr;
    double need = 0;
    double limit = 1;
    bool ofOneBuffer = false;

    [[nodiscard]] double ratio() const { return need / limit; }
};

Squeeze tightest(const Machine& machine, const Plan& plan, const Arrangement& arrangement,
                 const std::vector<StorageShape>& shapes, double usablePart) {
    const auto ringBytes = [&](std::size_t i) { return static_cast<double>(planeBytes(plan)) * shapes[i].capacity; };
    const double edgeBytes = 10.0 * arrangement.haloDepth * static_cast<double>(planeBytes(plan));
    Squeeze worst;
    for (std::size_t i = 0; i < shapes.size(); ++i) {
        const Device& device = machine.device(arrangement.slabs[i].device);
        double buffer = 0;
        double total = 0;
        for (std::size_t k = 0; k < shapes.size(); ++k) {
            const Device& other = machine.device(arrangement.slabs[k].device);
            const bool inItsBuffer = k == i || arrangement.layout == BufferLayout::subBuffers;
            if (inItsBuffer) buffer += ringBytes(k) + static_cast<double>(device.alignmentBytes);
            if (inItsBuffer || other.sharesProcessorWith(device)) {
                total +=
                    ringBytes(k) + edgeBytes + 1.0 * sizeof(CellWord) * pitchFor(plan.grid.ny) * shapes[k].reach.size();
            }
        }
        for (const Squeeze& squeeze :
             {Squeeze{&device, total, usablePart * static_cast<double>(device.memoryBytes), false},
              Squeeze{&device, buffer, static_cast<double>(device.largestBufferBytes), true}}) {
            if (squeeze.ratio() > worst.ratio()) worst = squeeze;
        }
    }
    return worst;
}

Squeeze squeezeWhenTight(const Machine& machine, const Plan& plan, const Arrangement& arrangement) {
    return tightest(machine, plan, arrangement, tightShapes(arrangement), 0.9);
}

/// A smaller grid of the same shape that fits on the same slabs.
Grid gridThatFits(const Machine& machine, const Plan& plan, const Arrangement& arrangement) {
    const Grid& grid = plan.grid;
    // Multiples of the smallest grid of this shape keep the cells square, so that the scene's size can stay.
    const int multiples = std::gcd(grid.nx, grid.ny);
    for (double shrink = 1;;) {
        shrink *= 0.95;
        const double whole = std::floor(shrink * multiples) / multiples;
        const double factor = whole > shrink / 2 ? whole : shrink;
        const auto scaled = [factor](int cells) { return static_cast<int>(std::lround(cells * factor)); };
        Arrangement smaller = arrangement;
        for (SlabSpec& slab : smaller.slabs) slab.planes = {scaled(slab.planes.first), scaled(slab.planes.end)};
        const Grid candidate{std::max(scaled(grid.nx), 1), std::max(scaled(grid.ny), 1)};
        if (candidate.cells() == 1 ||
            squeezeWhenTight(machine, {.grid = candidate, .method = plan.method}, smaller).ratio() <= 1)
            return candidate;
    }
}

}  // namespace

std::size_t planeBytes(const Plan& plan) {
    return storedBytes(plan.method.precision) * kernel::Q * pitchFor(plan.grid.ny);
}

Range planesRead(const SlabSpec& slab, int haloDepth) {
    return slab.planes.grown(std::max(haloDepth, slab.tiling.steps));
}

std::vector<StorageShape> budgetMemory(const Machine& machine, const Plan& plan, const Arrangement& arrangement) {
    std::vector<StorageShape> roomy;
    roomy.reserve(arrangement.slabs.size());
    for (const SlabSpec& slab : arrangement.slabs) roomy.push_back(roomyShape(slab, plan.grid));
    // Old and new storage exist side by side while a slab moves house.
    if (!arrangement.savesMemory && tightest(machine, plan, arrangement, roomy, 0.4).ratio() <= 1) return roomy;

    const Squeeze squeeze = squeezeWhenTight(machine, plan, arrangement);
    if (squeeze.ratio() <= 1) return tightShapes(arrangement);
    const Grid offered = gridThatFits(machine, plan, arrangement);
    throw InputError(
        "A grid of {} x {} cells needs {:.2f} GiB{} on {}, which allows {:.2f} GiB. Use fewer cells "
        "({} x {} would fit), or share the grid with another device.",
        plan.grid.nx, plan.grid.ny, squeeze.need / gibibyte, squeeze.ofOneBuffer ? " in one buffer" : "",
        squeeze.device->name, squeeze.limit / gibibyte, offered.nx, offered.ny);
}

}  // namespace flumen
