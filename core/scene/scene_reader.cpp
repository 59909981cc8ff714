#include "scene/scene_reader.hpp"

#include <fmt/core.h>

#include <cmath>
#include <set>

#include "scene/toml_reader.hpp"

namespace flumen {
namespace {

void checkFormat(const Entry& root) {
    const std::optional<Entry> format = root.find("format");
    if (format && format->count(1, std::numeric_limits<int>::max()) > sceneFormat) {
        format->refuse(fmt::format("is newer than {}, the newest that this Flumen reads. Update Flumen.", sceneFormat));
    }
}

void readDomain(const Entry& domain, Scene& scene) {
    domain.allowOnly({"size", "cells"});
    const Entry sizeEntry = domain["size"];
    const std::vector<Entry> sizes = sizeEntry.pair();
    const glm::dvec2 size{sizes[0].positive(), sizes[1].positive()};

    const Entry cells = domain["cells"];
    std::vector<Entry> counts = cells.isList() ? cells.list() : std::vector{cells};
    if (counts.size() != 1) counts = cells.pair();
    const int nx = counts[0].count(fewestCellsPerSide, mostCellsPerSide);
    const double cell = size.x / nx;
    const double rows = size.y / cell;
    if (!(rows > fewestCellsPerSide - 0.5 && rows < mostCellsPerSide + 0.5)) {
        cells.refuse(fmt::format("makes the box {:g} cells high, but each side needs {} to {}. Change cells or size.",
                                 rows, fewestCellsPerSide, mostCellsPerSide));
    }
    const int ny = static_cast<int>(std::lround(rows));
    constexpr double typedDigitsTolerance = 1e-3;  // cells; lets 1/3 be typed as 0.333333
    if (std::abs(rows - ny) > typedDigitsTolerance) {
        sizeEntry.refuse(
            fmt::format("is {:.6g} cells high, which is not a whole number. The nearest that is: "
                        "size = [{}, {:.9g}] with cells = [{}, {}].",
                        rows, size.x, ny * cell, nx, ny));
    }
    if (counts.size() == 2 && counts[1].count(fewestCellsPerSide, mostCellsPerSide) != ny) {
        cells.refuse(fmt::format("would not be square. For this size, use cells = [{}, {}].", nx, ny));
    }
    scene.grid = {nx, ny};
    scene.cellSize = {cell};
}

void readFluid(const Entry& fluid, Scene& scene) {
    fluid.allowOnly({"viscosity", "density", "acceleration"});
    scene.viscosity = {fluid["viscosity"].positive()};
    if (const auto density = fluid.find("density")) scene.density = {density->positive()};
    if (const auto acceleration = fluid.find("acceleration")) scene.acceleration = {acceleration->vector()};
}

void readReference(const Entry& reference, Scene& scene) {
    reference.allowOnly({"speed", "length", "lattice_speed"});
    scene.referenceSpeed = {reference["speed"].positive()};
    scene.referenceLength = {reference["length"].positive()};
    if (const auto speed = reference.find("lattice_speed")) {
        scene.latticeSpeed = speed->positive();
        if (speed->positive() > fastestLatticeSpeed) {
            speed->refuse(fmt::format("is too near the speed of sound. Use {} or less.", fastestLatticeSpeed));
        }
    }
}

VectorFormula readVectorFormula(const Entry& entry) {
    const std::vector<Entry> parts = entry.pair();
    return {parts[0].formula(Formula::Of::space), parts[1].formula(Formula::Of::space)};
}

SideCondition readSide(const Entry& entry) {
    entry.allowOnly({"type", "velocity", "pressure", "scale", "scheme"});
    SideCondition side;
    side.type =
        static_cast<SideType>(entry["type"].choice({"wall", "inlet", "outlet", "pressure", "slip", "periodic"}));
    const auto velocity = side.type == SideType::inlet ? entry["velocity"] : entry.find("velocity");
    if (velocity) {
        if (side.type != SideType::wall && side.type != SideType::inlet) {
            velocity->refuse("applies only to an inlet or a wall. Remove it, or change the type.");
        }
        side.velocity = readVectorFormula(*velocity);
    }
    if (const auto pressure = side.type == SideType::pressure ? entry["pressure"] : entry.find("pressure")) {
        if (side.type != SideType::pressure) pressure->refuse(R"(needs type = "pressure". Set that, or remove it.)");
        side.pressure = pressure->formula(Formula::Of::space);
    }
    if (const auto scale = entry.find("scale")) {
        if (!velocity && !side.pressure) {
            scale->refuse("multiplies a velocity or a pressure, and this side has none. Add one, or remove scale.");
        }
        side.scale = scale->formula(Formula::Of::time);
    }
    if (const auto scheme = entry.find("scheme")) {
        if (side.type != SideType::wall || !velocity) scheme->refuse("applies only to a wall with a velocity.");
        side.scheme = static_cast<WallScheme>(scheme->choice({"bounce-back", "equilibrium"}));
    }
    return side;
}

void readSides(const Entry& sides, Scene& scene) {
    sides.allowOnly({sideNames.begin(), sideNames.end()});
    for (const Side side : allSides) {
        if (const auto entry = sides.find(sideNames[side])) scene.sides[side] = readSide(*entry);
    }
    for (const Side side : allSides) {
        const Side other = oppositeSide(side);
        if (scene.sides[side].type == SideType::periodic && scene.sides[other].type != SideType::periodic) {
            sides[sideNames[side]].refuse(
                fmt::format(R"(is periodic, so the side opposite must be too. Set {} = {{ type = "periodic" }}.)",
                            sideNames[other]));
        }
    }
}

void readInitial(const Entry& initial, Scene& scene) {
    initial.allowOnly({"velocity", "pressure"});
    if (const auto velocity = initial.find("velocity")) scene.initialVelocity = readVectorFormula(*velocity);
    if (const auto pressure = initial.find("pressure")) scene.initialPressure = pressure->formula(Formula::Of::space);
}

/// Bodies may stick out of the box, but not so far that their place in it is lost to rounding.
Point readPoint(const Entry& entry, const Scene& scene) {
    const glm::dvec2 point = entry.vector();
    constexpr double farthestInCells = 1e9;
    if (std::max(std::abs(point.x), std::abs(point.y)) > farthestInCells * scene.cellSize.value) {
        entry.refuse("is more than a billion cells from the box. Move it nearer.");
    }
    return {point};
}

Body readBody(const Entry& entry, const Scene& scene) {
    entry.allowOnly({"name", "shape", "erase", "velocity", "spin", "center", "radius", "min", "max", "points"});
    Body body;
    if (const auto name = entry.find("name")) body.name = name->text();
    if (const auto erase = entry.find("erase")) body.erases = erase->flag();
    if (const auto velocity = entry.find("velocity")) body.velocity = {velocity->vector()};
    const std::size_t shape = entry["shape"].choice({"circle", "box", "stroke"});
    if (const auto spin = entry.find("spin")) {
        if (shape != 0) spin->refuse("applies only to a circle, since the body itself stays where it is.");
        body.spin = {spin->number()};
    }
    if (shape == 0) {
        entry.allowOnly({"name", "shape", "erase", "velocity", "spin", "center", "radius"});
        body.shape = Circle{readPoint(entry["center"], scene), {entry["radius"].positive()}};
    } else if (shape == 1) {
        entry.allowOnly({"name", "shape", "erase", "velocity", "min", "max"});
        const Box box{readPoint(entry["min"], scene), readPoint(entry["max"], scene)};
        if (box.max.value.x < box.min.value.x || box.max.value.y < box.min.value.y) {
            entry["max"].refuse("lies left of or below min. Swap them, so that min is the bottom left corner.");
        }
        body.shape = box;
    } else {
        entry.allowOnly({"name", "shape", "erase", "velocity", "points", "radius"});
        Stroke stroke{{}, {entry["radius"].positive()}};
        for (const Entry& point : entry["points"].list()) stroke.points.push_back(readPoint(point, scene));
        if (stroke.points.empty()) entry["points"].refuse("is empty. Give at least one, like [[0.5, 0.2]].");
        body.shape = std::move(stroke);
    }
    return body;
}

Probe readProbe(const Entry& entry, const Scene& scene) {
    entry.allowOnly({"name", "at"});
    const glm::dvec2 at = entry["at"].vector();
    const glm::dvec2 size = scene.size().value;
    const double slack = 0.01 * scene.cellSize.value;
    if (at.x < -slack || at.y < -slack || at.x > size.x + slack || at.y > size.y + slack) {
        entry["at"].refuse(fmt::format("is outside the box. Keep it between [0, 0] and [{:g}, {:g}].", size.x, size.y));
    }
    return {entry["name"].text(), {at}};
}

template <class Item>
std::vector<Item> readNamed(const Entry& list, const Scene& scene, Item (*read)(const Entry&, const Scene&)) {
    std::vector<Item> items;
    std::set<std::string> names;
    for (const Entry& entry : list.list()) {
        const std::string& name = items.emplace_back(read(entry, scene)).name;
        if (entry.find("name") && !names.insert(name).second) {
            entry["name"].refuse(fmt::format("\"{}\" is used twice. Give each its own name.", name));
        }
    }
    return items;
}

Method readMethod(const Entry& solver) {
    solver.allowOnly({"collision", "precision", "smagorinsky"});
    Method method;
    if (const auto collision = solver.find("collision")) {
        method.collision = static_cast<Collision>(collision->choice({collisionNames.begin(), collisionNames.end()}));
    }
    if (const auto precision = solver.find("precision")) {
        method.precision = static_cast<Precision>(precision->choice({precisionNames.begin(), precisionNames.end()}));
    }
    // A model that is asked for by name is the textbook's, unless more is asked for too.
    if (method.collision != Collision::automatic) method.smagorinsky = 0;
    if (const auto constant = solver.find("smagorinsky")) {
        method.smagorinsky = constant->number();
        if (method.smagorinsky < 0 || method.smagorinsky > 1) {
            constant->refuse(fmt::format("must be from 0, for none, to 1. The usual value is {}.", usualSmagorinsky));
        }
    }
    return method;
}

}  // namespace

Scene parseScene(std::string_view text, const std::string& source, const std::vector<std::string>& settings) {
    const toml::table document = parseToml(text, source, settings);
    const Entry root(document, "");
    checkFormat(root);
    root.allowOnly({"format", "title", "domain", "fluid", "reference", "sides", "initial", "body", "probe", "solver",
                    "validation"});

    Scene scene;
    const std::optional<Entry> title = root.find("title");
    scene.title = title ? title->text() : source;
    readDomain(root["domain"], scene);
    readFluid(root["fluid"], scene);
    readReference(root["reference"], scene);
    if (const auto sides = root.find("sides")) readSides(*sides, scene);
    if (const auto initial = root.find("initial")) readInitial(*initial, scene);
    if (const auto bodies = root.find("body")) scene.bodies = readNamed(*bodies, scene, readBody);
    if (const auto probes = root.find("probe")) scene.probes = readNamed(*probes, scene, readProbe);
    if (const auto solver = root.find("solver")) scene.method = readMethod(*solver);
    return scene;
}

}  // namespace flumen
