#include "scene/tunnel.hpp"
#include <fmt/format.h>
#include "scene/placement.hpp"
#include "scene/scene_reader.hpp"
#include "scene/scene_writer.hpp"

namespace flumen {
namespace {

constexpr std::string_view flatTunnel = R"(
title = "Tunnel"
domain = { size = [2.4, 1.2], cells = 576 }
fluid.viscosity = 0.001
reference = { speed = 1, length = 0.3, lattice_speed = 0.06 }
initial.velocity = [1, 0]
view = { pace = 2, dye.rakes = [{ from = [0.1, 0.4], to = [0.1, 0.8], streams = 9 }] }
[sides]
left = { type = "inlet", velocity = [1, 0] }
right.type = "outlet"
bottom.type = "slip"
top.type = "slip"
)";

constexpr std::string_view deepTunnel = R"(
title = "Tunnel in 3D"
domain = { size = [2.4, 1.2, 1.2], cells = 160 }
fluid.viscosity = 0.003
reference = { speed = 1, length = 0.3, lattice_speed = 0.06 }
initial.velocity = [1, 0, 0]
view = { pace = 1.5, vortices = false }
[sides]
left = { type = "inlet", velocity = [1, 0, 0] }
right.type = "outlet"
bottom.type = "slip"
top.type = "slip"
back.type = "slip"
front.type = "slip"
)";

}  // namespace

Scene plainTunnel(int dimensions) { return parseScene(dimensions == 2 ? flatTunnel : deepTunnel, "tunnel"); }

Scene tunnelAround(ShapeFile file, const std::vector<std::string>& settings) {
    Scene scene = plainTunnel(file.model.isFlat() ? 2 : 3);
    const Import shape = fittedInto(scene, {std::make_shared<const Model>(std::move(file.model))});
    const double growth = shape.size.value / scene.referenceLength.value;
    scene.title = shape.model->name;
    scene.bodies = {bodyOf(shape, {})};
    scene.referenceLength = shape.size;
    scene.viscosity.value *= growth;
    scene.viewing.pace /= growth;
    if (!settings.empty()) scene = parseScene(writeScene(scene), scene.title, settings);
    scene.warnings.insert(scene.warnings.begin(), file.warnings.begin(), file.warnings.end());
    return scene;
}

Body bodyOf(Import shape, const std::vector<Body>& bodies) {
    const std::string stem = std::filesystem::path(shape.model->name).stem();
    Body body{stem, std::move(shape)};
    for (int copy = 2; std::ranges::count(bodies, body.name, &Body::name) > 0; ++copy)
        body.name = fmt::format("{} {}", stem, copy);
    return body;
}

}  // namespace flumen
