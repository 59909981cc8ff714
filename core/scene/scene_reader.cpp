#include "scene/scene_reader.hpp"

#include <fmt/format.h>

#include <cmath>
#include <set>

#include "base/errors.hpp"
#include "scene/body_reader.hpp"
#include "scene/lesson_reader.hpp"
#include "scene/view_reader.hpp"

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
    const int dimensions = sizeEntry.isList() ? static_cast<int>(sizeEntry.list().size()) : 1;
    if (dimensions != 2 && dimensions != 3) {
        sizeEntry.refuse("must be two values, or three for 3D, like [2.5, 0.5]. Decimals take a point.");
    }
    std::vector<double> size;
    for (const Entry& length : sizeEntry.list()) size.push_back(length.positive());

    const Entry cells = domain["cells"];
    std::vector<Entry> counts = cells.isList() ? cells.list() : std::vector{cells};
    if (counts.size() != 1) counts = cells.perAxis(dimensions);
    const int most = dimensions == 2 ? mostCellsPerSide : mostCellsPerSideIn3d;
    const double cell = size[0] / counts[0].count(fewestCellsPerSide, most);
    constexpr std::array extents{"long", "high", "deep"};
    glm::ivec3 whole(1);
    std::vector<double> nearest;
    for (int axis = 0; axis < dimensions; ++axis) {
        const double exact = size[axis] / cell;
        if (!(exact > fewestCellsPerSide - 0.5 && exact < most + 0.5)) {
            cells.refuse(fmt::format("makes the box {:g} cells {}, but each side needs {} to {}. Change cells or size.",
                                     exact, extents[axis], fewestCellsPerSide, most));
        }
        whole[axis] = static_cast<int>(std::lround(exact));
        nearest.push_back(whole[axis] * cell);
    }
    scene.grid = {whole.x, whole.y, whole.z};
    scene.cellSize = {cell};
    for (int axis = 1; axis < dimensions; ++axis) {
        constexpr double typedDigitsTolerance = 1e-3;  // cells; lets 1/3 be typed as 0.333333
        if (std::abs(size[axis] / cell - whole[axis]) > typedDigitsTolerance) {
            sizeEntry.refuse(
                fmt::format("is {:.6g} cells {}, which is not a whole number. The nearest that is: size = [{:.9g}] "
                            "with cells = [{}].",
                            size[axis] / cell, extents[axis], fmt::join(nearest, ", "), scene.grid.text(", ")));
        }
        if (counts.size() > 1 && counts[axis].count(fewestCellsPerSide, most) != whole[axis]) {
            cells.refuse(fmt::format("would not be {}. For this size, use cells = [{}].",
                                     dimensions == 2 ? "square" : "cubic", scene.grid.text(", ")));
        }
    }
    if (dimensions == 2) scene.sides[backSide].type = scene.sides[frontSide].type = SideType::periodic;
}

void readFluid(const Entry& fluid, Scene& scene) {
    fluid.allowOnly({"viscosity", "density", "acceleration"});
    scene.viscosity = {fluid["viscosity"].positive()};
    if (const auto density = fluid.find("density")) scene.density = {density->positive()};
    if (const auto acceleration = fluid.find("acceleration"))
        scene.acceleration = {acceleration->vector(scene.grid.dimensions())};
}

void readReference(const Entry& reference, Scene& scene) {
    reference.allowOnly({"speed", "length", "area", "lattice_speed"});
    if (const auto area = reference.find("area")) {
        if (scene.grid.dimensions() == 2)
            area->refuse("applies only to a 3D scene. In 2D, forces are per metre of depth.");
        scene.referenceArea = {area->positive()};
    }
    scene.referenceSpeed = {reference["speed"].positive()};
    scene.referenceLength = {reference["length"].positive()};
    if (const auto speed = reference.find("lattice_speed")) {
        scene.latticeSpeed = speed->positive();
        if (speed->positive() > fastestLatticeSpeed) {
            speed->refuse(fmt::format("is too near the speed of sound. Use {} or less.", fastestLatticeSpeed));
        }
    }
}

SideCondition readSide(const Entry& entry, int dimensions) {
    entry.allowOnly({"type", "velocity", "pressure", "scale", "scheme"});
    SideCondition side;
    side.type = entry["type"].choiceOf<SideType>(sideTypeNames);
    const auto velocity = side.type == SideType::inlet ? entry["velocity"] : entry.find("velocity");
    if (velocity) {
        if (side.type != SideType::wall && side.type != SideType::inlet) {
            velocity->refuse("applies only to an inlet or a wall. Remove it, or change the type.");
        }
        side.velocity = velocity->vectorField(dimensions);
    }
    if (const auto pressure = side.type == SideType::pressure ? entry["pressure"] : entry.find("pressure")) {
        if (side.type != SideType::pressure) pressure->refuse(R"(needs type = "pressure". Set that, or remove it.)");
        side.pressure = pressure->field(dimensions);
    }
    if (const auto scale = entry.find("scale")) {
        if (!velocity && !side.pressure) {
            scale->refuse("multiplies a velocity or a pressure, and this side has none. Add one, or remove scale.");
        }
        side.scale = scale->formula(Formula::Of::time);
    }
    if (const auto scheme = entry.find("scheme")) {
        if (side.type != SideType::wall || !velocity) scheme->refuse("applies only to a wall with a velocity.");
        side.scheme = scheme->choiceOf<WallScheme>(wallSchemeNames);
    }
    return side;
}

void readSides(const Entry& sides, Scene& scene) {
    sides.allowOnly({sideNames.begin(), sideNames.end()});
    for (const Side side : allSides) {
        const std::optional<Entry> entry = sides.find(sideNames[side]);
        if (!entry) continue;
        if (normalAxis(side) == scene.grid.dimensions())
            entry->refuse("is a side of a 3D box. Remove it, or give three sizes.");
        scene.sides[side] = readSide(*entry, scene.grid.dimensions());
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
    if (const auto velocity = initial.find("velocity"))
        scene.initialVelocity = velocity->vectorField(scene.grid.dimensions());
    if (const auto pressure = initial.find("pressure"))
        scene.initialPressure = pressure->field(scene.grid.dimensions());
}

template <class Read>
auto readNamed(const Entry& list, const Scene& scene, Read read) {
    std::vector<decltype(read(list, scene))> items;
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
    if (const auto collision = solver.find("collision"))
        method.collision = collision->choiceOf<Collision>(collisionNames);
    if (const auto precision = solver.find("precision"))
        method.precision = precision->choiceOf<Precision>(precisionNames);
    method.smagorinsky = Method::usualSmagorinskyOf(method.collision);
    if (const auto constant = solver.find("smagorinsky")) {
        method.smagorinsky = constant->number();
        if (method.smagorinsky < 0 || method.smagorinsky > 1) {
            constant->refuse(fmt::format("must be from 0, for none, to 1. The usual value is {}.", usualSmagorinsky));
        }
    }
    return method;
}

}  // namespace

Scene parseScene(std::string_view text, const std::string& source, const std::vector<std::string>& settings,
                 const Progress& progress) {
    const toml::table document = parseToml(text, source, settings);
    const Entry root(document, "");
    checkFormat(root);
    root.allowOnly({"format", "title", "domain", "fluid", "reference", "sides", "initial", "body", "probe", "profile",
                    "solver", "view", "lesson", "validation", "embedded"});

    Scene scene;
    const std::optional<Entry> title = root.find("title");
    scene.title = title ? title->text() : source;
    readDomain(root["domain"], scene);
    readFluid(root["fluid"], scene);
    readReference(root["reference"], scene);
    if (const auto sides = root.find("sides")) readSides(*sides, scene);
    if (const auto initial = root.find("initial")) readInitial(*initial, scene);
    ModelShelf models(root.find("embedded"), std::filesystem::path(source).parent_path(), progress);
    if (const auto bodies = root.find("body"))
        scene.bodies = readNamed(*bodies, scene,
                                 [&](const Entry& body, const Scene& known) { return readBody(body, known, models); });
    scene.warnings = models.warnings;
    if (const auto probes = root.find("probe")) scene.probes = readNamed(*probes, scene, readProbe);
    if (const auto solver = root.find("solver")) scene.method = readMethod(*solver);
    scene.viewing = usualViewing(scene);

    // What is only for show gives way to settings that leave it no place, such as a smaller box.
    const auto readForShow = [&](std::string_view key, const auto& read) {
        const std::optional<Entry> entry = root.find(key);
        try {
            if (entry) read(*entry);
        } catch (const InputError&) {
            if (settings.empty() ||
                std::ranges::any_of(settings, [&](const auto& setting) { return setting.starts_with(key); }))
                throw;
            parseScene(text, source);  // a mistake in the file itself is still one
        }
    };
    readForShow("profile", [&](const Entry& profiles) {
        if (profiles.list().size() > mostProfilesOrRakes)
            profiles.refuse(fmt::format("may be {} at most.", mostProfilesOrRakes));
        scene.profiles = readNamed(profiles, scene, readProfileLine);
    });
    readForShow("view", [&](const Entry& view) { readViewing(view, scene); });
    readForShow("lesson", [&](const Entry& entry) {
        Lesson lesson = readLesson(entry, scene);
        lesson.isAsWritten = std::ranges::all_of(settings, [](const std::string& setting) {
            return setting.starts_with("lesson.") || setting.starts_with("view.");
        });
        scene.lesson = std::make_shared<const Lesson>(std::move(lesson));
    });
    return scene;
}

}  // namespace flumen
