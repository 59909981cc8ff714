#include "setup/passage.hpp"

#include <cmath>
#include <utility>

#include "setup/imprint.hpp"
#include "setup/solid_mask.hpp"

namespace flumen {

namespace {

struct Openings {
    int cells = 0;
    double conductance = 0;
};

/// Poiseuille's law for each run of open cells along `axis`, as if it were a slit.
Openings openingsAlong(const SolidMask& section, int axis) {
    const Range across = section.box()[axis];
    Openings found;
    section.box().with(axis, {0, 1}).forEach([&](glm::ivec3 cell) {
        for (int run = 0; cell[axis] <= across.end; ++cell[axis]) {
            if (cell[axis] < across.end && !section.isSolid(cell)) {
                ++run;
            } else if (run > 0) {
                found.cells += run;
                found.conductance += std::pow(std::exchange(run, 0), 3) / 12;
            }
        }
    });
    return found;
}

}  // namespace

Passage measurePassage(const Scene& scene, int axis) {
    const Grid& grid = scene.grid;
    const int length = grid.size()[axis];
    const int area = static_cast<int>(grid.cells() / length);
    const int sections = scene.bodies.empty() ? 1 : std::min(length, std::clamp((1 << 23) / area, 16, 128));

    Passage passage{area};
    Imprints imprints(grid.box(), {.cell = scene.cellSize, .dimensions = grid.dimensions()}, Imprint::Links::alongAxes);
    for (int section = 0; section < sections; ++section) {
        const int at = (2 * section + 1) * length / (2 * sections);
        const SolidMask mask(grid.box().with(axis, {at, at + 1}), scene.bodies, imprints);
        for (int flank = 0; flank < grid.dimensions(); ++flank) {
            const Openings open = flank == axis ? Openings{} : openingsAlong(mask, flank);
            if (open.cells == 0) continue;
            passage.narrowest = std::min(passage.narrowest, open.cells);
            const bool betweenWalls = scene.sides[sideOn(flank, false)].type == SideType::wall ||
                                      scene.sides[sideOn(flank, true)].type == SideType::wall;
            if (betweenWalls || open.cells < area) passage.resistance += 1.0 * length / sections / open.conductance;
        }
    }
    return passage;
}

}  // namespace flumen
