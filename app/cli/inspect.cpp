#include <fmt/ranges.h>
#include <set>
#include "cli/commands.hpp"
#include "cli/printing.hpp"
#include "cli/progress_bar.hpp"
#include "importing/shape_file.hpp"
#include "output/checkpoint.hpp"
#include "scene/catalogue.hpp"
#include "scene/lesson.hpp"

namespace flumen {
namespace {

Json partsOf(const auto& vector, int count) { return std::vector(&vector.x, &vector.x + count); }

Json toJson(const ShapeFile& file) {
    if (const auto* airfoil = std::get_if<AirfoilFacts>(&file.facts))
        return {{"kind", "airfoil"},
                {"points", airfoil->points},
                {"chord", airfoil->chord},
                {"thickness", airfoil->thickness},
                {"area", airfoil->area}};
    if (const auto* picture = std::get_if<PictureFacts>(&file.facts))
        return {{"kind", "picture"},
                {"width", picture->size.x},
                {"height", picture->size.y},
                {"solid_fraction", picture->solidFraction}};
    const auto& mesh = std::get<MeshFacts>(file.facts);
    return {{"kind", "mesh"},
            {"triangles", mesh.triangles},
            {"volume", mesh.volume},
            {"surface_area", mesh.area},
            {"min", partsOf(file.model.low, 3)},
            {"max", partsOf(file.model.high, 3)},
            {"pieces", mesh.pieces},
            {"watertight", mesh.openEdges == 0},
            {"open_edges", mesh.openEdges}};
}

Json toJson(const Scene& scene) {
    const int dimensions = scene.grid.dimensions();
    const Plan plan = makePlan(scene);
    std::set<std::string> files;
    for (const Body& body : scene.bodies) {
        if (const auto* imported = std::get_if<Import>(&body.shape)) files.insert(imported->model->name);
    }
    Json json{{"kind", scene.checkpoint ? "checkpoint"
                       : scene.lesson   ? "lesson"
                                        : "scene"},
              {"title", scene.title},
              {"size", partsOf(scene.size().value, dimensions)},
              {"cells", partsOf(scene.grid.size(), dimensions)},
              {"reynolds", scene.reynolds()},
              {"time_step", plan.scale.step.value},
              {"collision", collisionNames[static_cast<int>(scene.method.collision)]},
              {"precision", precisionNames[static_cast<int>(scene.method.precision)]},
              {"bodies", scene.bodies.size()},
              {"probes", scene.probes.size()},
              {"shape_files", files}};
    if (const auto& checkpoint = scene.checkpoint) {
        checkpoint->verify();
        json.update({{"format", checkpoint->format()},
                     {"steps", checkpoint->step()},
                     {"time", plan.scale.time(static_cast<double>(checkpoint->step())).value}});
    }
    return json;
}

std::string toText(const Json& value) {
    if (value.is_number_float()) return fmt::format("{:.6g}", value.get<double>());
    if (value.is_string()) return value;
    if (!value.is_array()) return value.dump();
    std::vector<std::string> parts;
    for (const Json& part : value) parts.push_back(toText(part));
    return fmt::format("{}", fmt::join(parts, ", "));
}

}  // namespace

void inspect(const Invocation& invocation) {
    const std::string& name = invocation.subject;
    const ProgressBar bar;
    Json json;
    std::vector<std::string> warnings;
    if (namesAShape(name) || (shapeKindOf(name) && !namesAFile(name))) {
        const ShapeFile file = readShapeFile(name, bar.following("reading"));
        json = toJson(file);
        warnings = file.warnings;
    } else {
        const Scene scene = loadSceneOrCheckpoint(name, {}, bar.following("reading"));
        json = toJson(scene);
        warnings = scene.warnings;
    }
    bar.clear();
    std::ranges::for_each(warnings, printMessage);
    std::string text;
    for (const auto& [key, value] : json.items()) {
        if (!value.empty()) text += fmt::format("{:<16}{}\n", key, toText(value));
    }
    json["warnings"] = warnings;
    invocation.json ? printJson(json) : printText(text);
}

}  // namespace flumen
