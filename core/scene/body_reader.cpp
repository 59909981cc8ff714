#include "scene/body_reader.hpp"

#include <fmt/core.h>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "scene/airfoil.hpp"
#include "scene/placement.hpp"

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

void checkLength(const Entry& entry, Metres length, const Scene& scene) {
    const double cells = length.value / scene.cellSize.value;
    if (cells < 1e-3 || cells > 1e9) entry.refuse(fmt::format("makes it {:.3g} cells long. Check its unit.", cells));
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
    checkLength(entry["chord"], {entry["chord"].positive()}, scene);
    const std::optional<Entry> angle = entry.find("angle");
    return airfoilAt(entry["naca"].text(), readPoint(entry["center"], scene, true), {entry["chord"].positive()},
                     angle ? angle->number() : 0);
}

/// Before it is fitted, since the fit depends on how it is turned.
Import readAttitude(const Entry& entry, std::shared_ptr<const Model> model) {
    Import shape{std::move(model)};
    for (const char* key : {"tilt", "cut"}) {
        if (entry.find(key) && shape.model->isFlat()) entry[key].refuse("applies only to a mesh. Remove it.");
    }
    if (const auto tilt = entry.find("tilt")) {
        if (!tilt->isList() || tilt->list().size() != 2)
            tilt->refuse("must be degrees about x and then about y, like [-90, 0].");
        shape.tilt = tilt->vector(2);
    }
    if (const auto angle = entry.find("angle")) shape.angle = angle->number();
    if (const auto cut = entry.find("cut")) {
        shape.cut = cut->number();
        if (shape.cut <= 0 || shape.cut >= 1)
            cut->refuse("must lie between 0, the back of the mesh, and 1, its front.");
    }
    return shape;
}

Import readImport(const Entry& entry, const Scene& scene, ModelShelf& models) {
    allowBesidesTheUsual(entry, {"path", "center", "size", "scale", "angle", "tilt", "cut"});
    Import shape = fittedInto(scene, readAttitude(entry, models.at(entry["path"])));
    if (const auto center = entry.find("center")) shape.center = readPoint(*center, scene, goesThrough(shape));
    const std::optional<Entry> size = entry.find("size");
    const std::optional<Entry> scale = entry.find("scale");
    if (size && scale) scale->refuse("says the same as size. Give only one of them.");
    if (size || scale) {
        shape.size = {size ? size->positive() : scale->positive() * shape.model->longestSide()};
        checkLength(size ? *size : *scale, shape.size, scene);
    }
    if (isCutInVain(shape))
        models.warnings.push_back(
            fmt::format("{}: the plane meets nothing of it. Change its cut, or its tilt.", shape.model->name));
    return shape;
}

Shape readShape(const Entry& entry, const Scene& scene, ModelShelf& models) {
    std::vector<std::string> names{"circle", "box", "stroke", "polygon", "airfoil", "file"};
    if (scene.grid.dimensions() == 3) names.insert(names.erase(names.begin()), {"sphere", "cylinder"});
    const std::string& name = names[entry["shape"].choice(names)];
    if (name == "cylinder") return readCylinder(entry, scene);
    if (name == names.front()) return readBall(entry, scene);
    if (const auto spin = entry.find("spin"))
        spin->refuse("applies only to a circle, a sphere or a cylinder, since the body itself stays where it is.");
    if (name == "box") return readBox(entry, scene);
    if (name == "polygon") return readPolygon(entry, scene);
    if (name == "airfoil") return readAirfoil(entry, scene);
    if (name == "file") return readImport(entry, scene, models);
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

Body readBody(const Entry& entry, const Scene& scene, ModelShelf& models) {
    allowBesidesTheUsual(entry, {"spin", "center", "radius", "from", "to", "min", "max", "points", "through", "naca",
                                 "chord", "angle", "path", "size", "scale", "tilt", "cut"});
    Body body{.shape = readShape(entry, scene, models)};
    if (const auto name = entry.find("name")) body.name = name->text();
    if (const auto erase = entry.find("erase")) body.erases = erase->flag();
    if (const auto velocity = entry.find("velocity")) body.velocity = {velocity->vector(scene.grid.dimensions())};
    if (const auto spin = entry.find("spin")) body.spin = readSpin(*spin, body.shape, scene.grid.dimensions());
    return body;
}

}  // namespace flumen
