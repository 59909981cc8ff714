#include "solver/memory_budget.hpp"

#include <cmath>

#include "kernels/contract.h"
#include "setup/cell_words.hpp"

namespace flumen {
namespace {

constexpr double gibibyte = 1 << 30;

StorageShape tightShape(const SlabSpec& slab, int haloDepth) {
    const Range reach = planesRead(slab, haloDepth);
    return {reach, reach.size() + std::max(reach.size() / 7, 4 * slab.tiling.steps)};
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

Squeeze tightest(const Machine& machine, const Grid& grid, const Arrangement& arrangement,
                 const std::vector<StorageShape>& shapes, double usablePart) {
    const auto ringBytes = [&](std::size_t i) { return static_cast<double>(planeBytes(grid)) * shapes[i].capacity; };
    const double edgeBytes = 10.0 * arrangement.haloDepth * static_cast<double>(planeBytes(grid));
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
                total += ringBytes(k) + edgeBytes + 1.0 * sizeof(CellWord) * pitchFor(grid.ny) * shapes[k].reach.size();
            }
        }
        worst = std::ranges::max({worst,
                                  {&device, total, usablePart * static_cast<double>(device.memoryBytes), false},
                                  {&device, buffer, static_cast<double>(device.largestBufferBytes), true}},
                                 {}, &Squeeze::ratio);
    }
    return worst;
}

}  // namespace

std::size_t planeBytes(const Grid& grid) { return sizeof(float) * kernel::Q * pitchFor(grid.ny); }

Range planesRead(const SlabSpec& slab, int haloDepth) {
    return slab.planes.grown(std::max(haloDepth, slab.tiling.steps));
}

std::vector<StorageShape> budgetMemory(const Machine& machine, const Grid& grid, const Arrangement& arrangement) {
    std::vector<StorageShape> roomy;
    std::vector<StorageShape> tight;
    for (const SlabSpec& slab : arrangement.slabs) {
        roomy.push_back(roomyShape(slab, grid));
        tight.push_back(tightShape(slab, arrangement.haloDepth));
    }
    // Old and new storage exist side by side while a slab moves house.
    if (!arrangement.savesMemory && tightest(machine, grid, arrangement, roomy, 0.4).ratio() <= 1) return roomy;

    const Squeeze squeeze = tightest(machine, grid, arrangement, tight, 0.9);
    if (squeeze.ratio() <= 1) return tight;
    const double shrink = 0.9 / std::sqrt(squeeze.ratio());
    throw InputError(
        "A grid of {} x {} cells needs {:.1f} GiB{} on {}, which allows {:.1f} GiB. Use fewer cells "
        "(about {:.0f} x {:.0f} would fit), or share the grid with another device.",
        grid.nx, grid.ny, squeeze.need / gibibyte, squeeze.ofOneBuffer ? " in one buffer" : "", squeeze.device->name,
        squeeze.limit / gibibyte, grid.nx * shrink, grid.ny * shrink);
}

}  // namespace flumen
