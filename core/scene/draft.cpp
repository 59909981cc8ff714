#include "scene/draft.hpp"

#include <fmt/core.h>

#include "scene/scene_reader.hpp"
#include "scene/shapes.hpp"
#include "scene/view_reader.hpp"

namespace flumen {
namespace {

Scene drawnOut(const Scene& flat) {
    constexpr int depthInCells = 16;
    Scene scene = flat;
    scene.grid.nz = depthInCells;
    scene = Draft::of(flat).carriedOver(flat, scene).laidOver(scene);
    scene.referenceArea = {scene.referenceLength.value * scene.size().value.z};
    scene.viewing = usualViewing(scene);
    scene.viewing.scales = flat.viewing.scales;
    scene.viewing.pace = flat.viewing.pace;
    scene.lesson.reset();
    scene.flat = std::make_shared<const Scene>(flat);
    return scene;
}

}  // namespace

Draft Draft::of(const Scene& scene) {
    return {std::make_shared<const std::vector<Body>>(scene.bodies),
            std::make_shared<const Instruments>(Instruments{scene.probes, scene.profiles, scene.dyeRakes}),
            scene.viscosity, scene.acceleration};
}

Scene Draft::laidOver(Scene scene) const {
    scene.bodies = *bodies;
    scene.probes = instruments->probes;
    scene.profiles = instruments->profiles;
    scene.dyeRakes = instruments->dyeRakes;
    scene.viscosity = viscosity;
    scene.acceleration = acceleration;
    return scene;
}

Draft Draft::carriedOver(const Scene& from, const Scene& to) const {
    const bool wasFlat = from.grid.dimensions() == 2;
    const bool isFlat = to.grid.dimensions() == 2;
    if (wasFlat == isFlat && (isFlat || !to.flat || from.size().value.z == to.size().value.z)) return *this;
    const Metres depth{isFlat ? 0 : to.size().value.z};
    std::vector<Body> shapes = *bodies;
    for (Body& body : shapes) body.shape = isFlat ? flattened(body.shape) : extruded(flattened(body.shape), depth);
    Instruments placed = *instruments;
    for (Probe& probe : placed.probes) probe.at.value.z = depth.value / 2;
    for (ProfileLine& line : placed.profiles) line.from.value.z = line.to.value.z = depth.value / 2;
    std::erase_if(placed.profiles, [](const ProfileLine& line) { return line.from == line.to; });
    return {std::make_shared<const std::vector<Body>>(std::move(shapes)),
            std::make_shared<const Instruments>(std::move(placed)), viscosity, acceleration};
}

std::optional<std::string> obstacleTo(const Treatment& treatment, const Scene& scene) {
    const Grid& grid = (scene.flat ? *scene.flat : scene).grid;
    if (treatment.dimensions < grid.dimensions()) return "This scene was written in 3D, and has no 2D form.";
    if (std::int64_t{treatment.cellsAlongX} * grid.divisor() % grid.nx != 0)
        return "The box would not be a whole number of cells.";
    const Grid scaled = grid.scaled(1.0 * treatment.cellsAlongX / grid.nx);
    const int most = treatment.dimensions == 2 ? mostCellsPerSide : mostCellsPerSideIn3d;
    for (int axis = 0; axis < grid.dimensions(); ++axis) {
        if (scaled.size()[axis] < fewestCellsPerSide || scaled.size()[axis] > most)
            return fmt::format("Each side needs {} to {} cells.", fewestCellsPerSide, most);
    }
    return std::nullopt;
}

Scene treated(const Scene& scene, const Treatment& treatment) {
    Scene changed = scene.flat ? *scene.flat : scene;
    const double factor = 1.0 * treatment.cellsAlongX / changed.grid.nx;
    changed.checkpoint.reset();
    changed.method = treatment.method;
    changed.grid = changed.grid.scaled(factor);
    changed.cellSize.value /= factor;
    return treatment.dimensions > changed.grid.dimensions() ? drawnOut(changed) : changed;
}

}  // namespace flumen
