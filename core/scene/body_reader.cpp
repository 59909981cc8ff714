#include "scene/body_reader.hpp"

#include <fmt/core.h>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "scene/airfoil.hpp"

namespace flumen {
namespace {

void allowBesidesTheUsual(const Entry& body, std::vector<std::string> keys) {
    keys.insert(keys.begin(), {"name", "shape", "erase", "velocity"});
    body.allowOnly(keys);
}

/// Bodies may stick out of the box, but not so far that their place in it is lost to rounding.
Point readPoint(const Entry& entry, const Scene& scene, bool isFlat = false) {
    const glm::dvec3 point = entry.vector(isFlat ? 2 : scene.grid.dimensions());
    const double farthest = 1e9 * scene.cellSize.value;
    if (glm::clamp(point, -farthest, farthest) != point) {
        entry.refuse("is more than a billion cells from the box. Move it nearer.");
    }
    return {point};
}

Ball readBall(const Entry& entry, const Scene& scene) {
    allowBesidesTheUsual(entry, {"spin", "center", "radius"});
    return {readPoint(entry["center"], scene), {entry["radius"].positive()}};
}

Cylinder readCylinder(const Entry& entry, const Scene& scene) {
    allowBesidesTheUsual(entry, {"spin", "from", "to", "radius"});
    const Cylinder cylinder{
        readPoint(entry["from"], scene), readPoint(entry["to"], scene), {entry["radius"].positive()}};
    if (glm::distance(cylinder.from.value, cylinder.to.value) < 1e-6 * scene.cellSize.value) {
        entry["to"].refuse("is the same point as from. They are the centres of the cylinder's two ends.");
    }
    return cylinder;
}

Box readBox(const Entry& entry, const Scene& scene) {
    allowBesidesTheUsual(entry, {"min", "max"});
    const Box box{readPoint(entry["min"], scene), readPoint(entry["max"], scene)};
    if (glm::max(box.min.value, box.max.value) != box.max.value) {
        entry["max"].refuse("is less than min along an axis. Swap them, so that min is the corner nearest the origin.");
    }
    return box;
}

Stroke readStroke(const Entry& entry, const Scene& scene) {
    allowBesidesTheUsual(entry, {"points", "radius", "through"});
    Stroke stroke{{}, {entry["radius"].positive()}};
    for (const Entry& point : entry["points"].list()) stroke.points.push_back(readPoint(point, scene));
    if (stroke.points.empty()) entry["points"].refuse("is empty. Give at least one, like [[0.5, 0.2]].");
    if (const auto through = entry.find("through")) {
        if (scene.grid.dimensions() == 2) through->refuse("applies only to a 3D scene. Remove it.");
        stroke.through = static_cast<int>(through->choice({axisNames.begin(), axisNames.end()}));
    }
    return stroke;
}

Polygon readPolygon(const Entry& entry, const Scene& scene) {
    allowBesidesTheUsual(entry, {"points"});
    Polygon polygon;
    for (const Entry& point : entry["points"].list()) polygon.points.push_back(readPoint(point, scene, true));
    if (polygon.points.size() < 3 || polygon.points.size() > mostCorners)
        entry["points"].refuse(fmt::format("must be 3 to {} corners, like [[0, 0], [1, 0], [0, 1]].", mostCorners));
    return polygon;
}

Airfoil readAirfoil(const Entry& entry, const Scene& scene) {
    allowBesidesTheUsual(entry, {"naca", "center", "chord", "angle"});
    if (const auto fault = faultOfDigits(entry["naca"].text())) entry["naca"].refuse(*fault);
    const double cells = entry["chord"].positive() / scene.cellSize.value;
    if (cells < 1e-3 || cells > 1e9) entry["chord"].refuse(fmt::format("is {:.3g} cells long. Check its unit.", cells));
    const std::optional<Entry> angle = entry.find("angle");
    return airfoilAt(entry["naca"].text(), readPoint(entry["center"], scene, true), {entry["chord"].positive()},
                     angle ? angle->number() : 0);
}

Shape readShape(const Entry& entry, const Scene& scene) {
    std::vector<std::string> names{"circle", "box", "stroke", "polygon", "airfoil"};
    if (scene.grid.dimensions() == 3) names.insert(names.erase(names.begin()), {"sphere", "cylinder"});
    const std::string& name = names[entry["shape"].choice(names)];
    if (name == "cylinder") return readCylinder(entry, scene);
    if (name == names.front()) return readBall(entry, scene);
    if (const auto spin = entry.find("spin"))
        spin->refuse("applies only to a circle, a sphere or a cylinder, since the body itself stays where it is.");
    if (name == "box") return readBox(entry, scene);
    if (name == "polygon") return readPolygon(entry, scene);
    if (name == "airfoil") return readAirfoil(entry, scene);
    return readStroke(entry, scene);
}

/// Only a sphere can spin about more than one axis.
Spin readSpin(const Entry& spin, const Shape& shape, int dimensions) {
    if (const auto* cylinder = std::get_if<Cylinder>(&shape)) {
        return {spin.number() * glm::normalize(cylinder->to.value - cylinder->from.value)};
    }
    return {dimensions == 2 ? glm::dvec3(0, 0, spin.number()) : spin.vector(dimensions)};
}

}  // namespace

Body readBody(const Entry& entry, const Scene& scene) {
    allowBesidesTheUsual(
        entry, {"spin", "center", "radius", "from", "to", "min", "max", "points", "through", "naca", "chord", "angle"});
    Body body{.shape = readShape(entry, scene)};
    if (const auto name = entry.find("name")) body.name = name->text();
    if (const auto erase = entry.find("erase")) body.erases = erase->flag();
    if (const auto velocity = entry.find("velocity")) body.velocity = {velocity->vector(scene.grid.dimensions())};
    if (const auto spin = entry.find("spin")) body.spin = readSpin(*spin, body.shape, scene.grid.dimensions());
    return body;
}

}  // namespace flumen
