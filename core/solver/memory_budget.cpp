#include "solver/memory_budget.hpp"

#include <cmath>

#include "solver/wall_tables.hpp"

namespace flumen {
namespace {

constexpr double gibibyte = 1 << 30;

StorageShape tightShape(Range reach, const Tiling& tiling) {
    return {reach, reach.size() + std::max(reach.size() / 7, 4 * tiling.steps)};
}

std::vector<StorageShape> tightShapes(const Arrangement& arrangement) {
    std::vector<StorageShape> shapes;
    for (const SlabSpec& slab : arrangement.slabs)
        shapes.push_back(tightShape(planesRead(slab, arrangement.haloDepth), slab.tiling));
    return shapes;
}

StorageShape roomyShape(const SlabSpec& slab, const Plan& plan, int haloDepth) {
    const Grid& grid = plan.grid;
    SlabSpec widest = slab;
    widest.planes = slab.planes.grown(std::max(slab.planes.size() / 4, grid.nx / 8)).within({0, grid.nx});
    const Range reach = planesRead(widest, std::max(std::min(deepestUsefulHalo(plan), grid.nx), haloDepth));
    // The launches of a large 3D slab are long enough in a tight ring.
    const bool isLarge = grid.dimensions() == 3 && 1.0 * slab.planes.size() * grid.cellsPerPlane() > 5e7;
    return isLarge ? tightShape(reach, slab.tiling) : StorageShape{reach, 2 * reach.size()};
}

/// The limit that a set of shapes comes nearest to, or passes by most.
struct Squeeze {
    const Device* device = nullptr;
    double need = 0;
    double limit = 1;
    bool ofOneBuffer = false;

    [[nodiscard]] double ratio() const { return need / limit; }
};

/// What is asked of the devices, but for the shapes.
struct Demand {
    const Machine& machine;
    const Plan& plan;
    const Arrangement& arrangement;
    std::vector<double> wallBytes;  ///< by slab
};

double bytesBesidesRing(const Demand& demand, std::size_t slab, const StorageShape& shape) {
    const Arrangement& arrangement = demand.arrangement;
    const bool exchanges = arrangement.slabs.size() > 1 || demand.plan.isPeriodic(0);
    // Each of two cuts has two edges, and through the host three more buffers.
    const int edgePlanes = !exchanges ? 0 : (arrangement.slabs.size() > 1 ? 10 : 4) * arrangement.haloDepth;
    return static_cast<double>(planeBytes(demand.plan)) * edgePlanes + demand.wallBytes[slab] +
           1.0 * sizeof(CellWord) * layoutOf(demand.plan.grid).pitch * shape.reach.size();
}

Squeeze tightest(const Demand& demand, const std::vector<StorageShape>& shapes, double usablePart) {
    const std::vector<SlabSpec>& slabs = demand.arrangement.slabs;
    const bool sharesBuffer = demand.arrangement.layout == BufferLayout::subBuffers;
    const auto bytesOf = [&](int planes) { return static_cast<double>(planeBytes(demand.plan)) * planes; };
    Squeeze worst;
    for (std::size_t i = 0; i < shapes.size(); ++i) {
        const Device& device = demand.machine.device(slabs[i].device);
        double buffer = sharesBuffer ? 0 : bytesOf(divideUp(shapes[i].capacity, slabs[i].tiling.buffers));
        double total = 0;
        for (std::size_t k = 0; k < shapes.size(); ++k) {
            if (sharesBuffer) buffer += bytesOf(shapes[k].capacity) + static_cast<double>(device.alignmentBytes);
            if (sharesBuffer || demand.machine.device(slabs[k].device).sharesProcessorWith(device))
                total += bytesOf(shapes[k].capacity) + bytesBesidesRing(demand, k, shapes[k]);
        }
        for (const Squeeze& squeeze :
             {Squeeze{&device, total, usablePart * static_cast<double>(device.memoryBytes), false},
              Squeeze{&device, buffer, static_cast<double>(device.largestBufferBytes), true}}) {
            if (squeeze.ratio() > worst.ratio()) worst = squeeze;
        }
    }
    return worst;
}

Squeeze squeezeWhenTight(const Demand& demand) { return tightest(demand, tightShapes(demand.arrangement), 0.9); }

/// A smaller grid of the same shape that fits on the same slabs.
Grid gridThatFits(const Demand& demand) {
    const Grid& grid = demand.plan.grid;
    Plan plan{.method = demand.plan.method};
    plan.sides[leftSide].rule = demand.plan.sides[leftSide].rule;
    for (double shrink = 1;;) {
        shrink *= 0.95;
        const double whole = std::floor(shrink * grid.divisor()) / grid.divisor();
        const double factor = whole > shrink / 2 ? whole : shrink;
        const auto scaled = [factor](int cells) { return static_cast<int>(std::lround(cells * factor)); };
        Arrangement arrangement = demand.arrangement;
        for (SlabSpec& slab : arrangement.slabs) slab.planes = {scaled(slab.planes.first), scaled(slab.planes.end)};
        plan.grid = grid.scaled(factor);
        Demand smaller{demand.machine, plan, arrangement, demand.wallBytes};
        for (double& bytes : smaller.wallBytes) bytes *= std::pow(factor, grid.dimensions() - 1);
        if (plan.grid == grid.scaled(0) || squeezeWhenTight(smaller).ratio() <= 1) return plan.grid;
    }
}

}  // namespace

Range planesRead(const SlabSpec& slab, int haloDepth) {
    return slab.planes.grown(std::max(haloDepth, slab.tiling.steps));
}

std::vector<StorageShape> budgetMemory(const Machine& machine, const Plan& plan, const Arrangement& arrangement,
                                       const Geometry* walls) {
    Demand demand{machine, plan, arrangement};
    std::vector<StorageShape> roomy;
    for (const SlabSpec& slab : arrangement.slabs) {
        roomy.push_back(roomyShape(slab, plan, arrangement.haloDepth));
        demand.wallBytes.push_back(walls == nullptr ? 0
                                                    : static_cast<double>(WallTables::bytesFor(*walls, slab.planes)));
    }
    // Old and new storage exist side by side while a slab moves house.
    if (!arrangement.savesMemory && tightest(demand, roomy, 0.4).ratio() <= 1) return roomy;

    const Squeeze squeeze = squeezeWhenTight(demand);
    if (squeeze.ratio() <= 1) return tightShapes(arrangement);
    throw InputError(
        "A grid of {} cells needs {:.2f} GiB{} on {}, which allows {:.2f} GiB. Use fewer cells ({} would fit), or {}.",
        plan.grid.text(), squeeze.need / gibibyte, squeeze.ofOneBuffer ? " in one buffer" : "", squeeze.device->name,
        squeeze.limit / gibibyte, gridThatFits(demand).text(),
        squeeze.ofOneBuffer && arrangement.layout == BufferLayout::subBuffers ? "a buffer per device"
                                                                              : "share the grid with another device");
}

}  // namespace flumen
