#include "setup/passage.hpp"

#include <cmath>
#include <utility>

#include "setup/solid_mask.hpp"

namespace flumen {

Passage measurePassage(const Scene& scene, int axis) {
    constexpr int mostSections = 128;
    const int length = axis == 0 ? scene.grid.nx : scene.grid.ny;
    const int width = axis == 0 ? scene.grid.ny : scene.grid.nx;
    const Side flank = axis == 0 ? bottomSide : leftSide;
    const bool betweenWalls =
        scene.sides[flank].type == SideType::wall || scene.sides[oppositeSide(flank)].type == SideType::wall;
    const int sections = std::min(length, mostSections);

    int narrowest = width;
    double resistance = 0;
    for (int section = 0; section < sections; ++section) {
        const int at = (2 * section + 1) * length / (2 * sections);
        const CellRect line = axis == 0 ? CellRect{{at, at + 1}, {0, width}} : CellRect{{0, width}, {at, at + 1}};
        const SolidMask mask(line, scene.bodies, {.cell = scene.cellSize});
        int open = 0;
        double cubes = 0;
        for (int i = 0, run = 0; i <= width; ++i) {
            if (i < width && !(axis == 0 ? mask.isSolid(at, i) : mask.isSolid(i, at))) {
                ++run;
            } else if (run > 0) {
                open += run;
                cubes += std::pow(std::exchange(run, 0), 3);
            }
        }
        if (open == 0) continue;
        narrowest = std::min(narrowest, open);
        // Poiseuille's law for each opening.
        if (betweenWalls || open < width) resistance += 12.0 * length / sections / cubes;
    }
    return {{narrowest * scene.cellSize.value}, resistance / std::pow(scene.cellSize.value, 2)};
}

}  // namespace flumen
