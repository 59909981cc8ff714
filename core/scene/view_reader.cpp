#include "scene/view_reader.hpp"

#include <fmt/format.h>
#include <glm/common.hpp>

namespace flumen {
namespace {

Point readPointInBox(const Entry& entry, const Scene& scene) {
    const int dimensions = scene.grid.dimensions();
    const glm::dvec3 at = entry.vector(dimensions);
    const glm::dvec3 size = scene.size().value;
    const double slack = 0.01 * scene.cellSize.value;
    if (glm::clamp(at, glm::dvec3(-slack), size + slack) != at) {
        entry.refuse(fmt::format("is outside the box. Keep it between [{}] and [{:g}].",
                                 dimensions == 2 ? "0, 0" : "0, 0, 0", fmt::join(&size.x, &size.x + dimensions, ", ")));
    }
    return {at};
}

void readSpaceView(const Entry& view, Scene& scene) {
    Viewing& viewing = scene.viewing;
    if (const auto slices = view.find("slices")) {
        slices->allowOnly({axisNames.begin(), axisNames.end()});
        for (const int axis : allAxes) {
            const std::optional<Entry> at = slices->find(axisNames[axis]);
            viewing.slices[axis] = at ? std::optional(Metres{at->number()}) : std::nullopt;
            if (at && (at->number() < 0 || at->number() > scene.size().value[axis] + 0.01 * scene.cellSize.value))
                at->refuse(fmt::format("is outside the box. Keep it between 0 and {:g}.", scene.size().value[axis]));
        }
    }
    if (const auto rake = view.find("rake")) {
        const std::vector<Entry> ends = rake->list();
        if (ends.size() != 2) rake->refuse("must be its two ends, like [[0.1, 0.2, 0.5], [0.1, 0.8, 0.5]].");
        viewing.rake = {readPointInBox(ends[0], scene), readPointInBox(ends[1], scene)};
    }
    if (const auto vortices = view.find("vortices")) viewing.showsVortices = vortices->flag();
    if (const auto level = view.find("vortex_level")) viewing.vortexLevel = level->positive();
    if (const auto cutaway = view.find("cutaway")) viewing.cutsAway = cutaway->flag();
}

DyeRake readDyeRake(const Entry& entry, const Scene& scene) {
    entry.allowOnly({"from", "to", "streams"});
    return {readPointInBox(entry["from"], scene), readPointInBox(entry["to"], scene), entry["streams"].count(1, 200)};
}

void readDye(const Entry& dye, Scene& scene) {
    dye.allowOnly({"start", "life", "rakes"});
    if (const auto start = dye.find("start")) scene.viewing.startingDye = start->field(2);
    if (const auto life = dye.find("life")) scene.viewing.dyeLife = {life->positive()};
    if (const auto rakes = dye.find("rakes")) {
        scene.dyeRakes = rakes->listOf([&](const Entry& rake) { return readDyeRake(rake, scene); });
        if (scene.dyeRakes.size() > mostProfilesOrRakes)
            rakes->refuse(fmt::format("may be {} at most.", mostProfilesOrRakes));
    }
}

Box readFrame(const Entry& entry, const Scene& scene) {
    const std::vector<Point> corners = entry.listOf([&](const Entry& corner) { return readPointInBox(corner, scene); });
    if (corners.size() != 2 || corners[0].value.x >= corners[1].value.x || corners[0].value.y >= corners[1].value.y)
        entry.refuse("must be its lower left and upper right corners, like [[0, 0], [2, 1]].");
    return {corners[0], corners[1]};
}

void readColours(const Entry& view, Viewing& viewing, int dimensions) {
    const auto onlyIn2d = [&](const Entry& entry, bool isCarried) {
        if (isCarried && dimensions == 3) entry.refuse("asks for dye or tracers, which only a 2D scene has.");
    };
    if (const auto field = view.find("field")) {
        onlyIn2d(*field, field->choiceOf<Field>(fieldNames) == Field::dye);
        viewing.field = field->choiceOf<Field>(fieldNames);
    }
    if (const auto show = view.find("show")) {
        viewing.layers = {};
        for (const Entry& layer : show->list()) {
            onlyIn2d(layer, layer.choiceOf<Layer>(layerNames) == Layer::tracers);
            viewing.layers[layer.choiceOf<int>(layerNames)] = true;
        }
    }
    if (const auto scales = view.find("scales")) {
        scales->allowOnly({fieldNames.begin(), fieldNames.begin() + viewing.scales.size()});
        for (std::size_t i = 0; i < viewing.scales.size(); ++i) {
            if (const auto scale = scales->find(fieldNames[i])) viewing.scales[i] = scale->positive();
        }
    }
}

}  // namespace

Probe readProbe(const Entry& entry, const Scene& scene) {
    entry.allowOnly({"name", "at"});
    const Point at = readPointInBox(entry["at"], scene);
    return {entry["name"].text(), at};
}

ProfileLine readProfileLine(const Entry& entry, const Scene& scene) {
    entry.allowOnly({"name", "from", "to"});
    const Point from = readPointInBox(entry["from"], scene);
    const Point to = readPointInBox(entry["to"], scene);
    if (from == to) entry["to"].refuse("is the same point as from. They are the line's two ends.");
    return {entry["name"].text(), from, to};
}

Viewing usualViewing(const Scene& scene) {
    const glm::dvec3 size = scene.size().value;
    // Beside a rake's streamlines, those of a slice would be a tangle.
    return {.layers = {scene.grid.dimensions() == 2},
            .slices = {std::nullopt, std::nullopt, Metres{size.z / 2}},
            .rake = {Point{size * glm::dvec3(0.1, 0.2, 0.55)}, Point{size * glm::dvec3(0.1, 0.8, 0.55)}}};
}

void readViewing(const Entry& view, Scene& scene) {
    view.allowOnly(
        {"field", "show", "scales", "pace", "frame", "dye", "slices", "rake", "vortices", "vortex_level", "cutaway"});
    const int dimensions = scene.grid.dimensions();
    readColours(view, scene.viewing, dimensions);
    if (const auto pace = view.find("pace")) scene.viewing.pace = pace->positive();
    for (const char* key : dimensions == 2 ? std::vector{"slices", "rake", "vortices", "vortex_level", "cutaway"}
                                           : std::vector{"frame", "dye"}) {
        if (const auto entry = view.find(key))
            entry->refuse(dimensions == 2 ? "applies only to a 3D scene. Remove it, or give three sizes."
                                          : "applies only to a 2D scene. Remove it.");
    }
    if (const auto dye = view.find("dye")) readDye(*dye, scene);
    if (const auto frame = view.find("frame")) scene.viewing.frame = readFrame(*frame, scene);
    readSpaceView(view, scene);
}

}  // namespace flumen
