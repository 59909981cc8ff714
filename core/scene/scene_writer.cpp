#include "scene/scene_writer.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>
#include <glm/geometric.hpp>
#include <sstream>

#include <map>
#include "scene/airfoil.hpp"
#include "scene/lesson.hpp"
#include "scene/placement.hpp"
#include "scene/scene_reader.hpp"

namespace flumen {
namespace {

std::string inQuotes(std::string_view text) {
    std::ostringstream out;
    out << toml::toml_formatter(toml::value<std::string>(text), toml::format_flags::allow_unicode_strings);
    return out.str();
}

/// Writes by hand, in the order of the manual. The library would sort the keys, and give 0.1 seventeen digits.
class Writer {
public:
    explicit Writer(const Scene& scene) : m_scene(scene) {
        set("format", sceneFormat);
        set("title", inQuotes(scene.title));
        writeFlow();
        writeSides();
        for (const Body& body : scene.bodies) writeBody(body);
        writeInstruments();
        writeView();
        if (scene.lesson) text += "\n" + scene.lesson->source;
        writeModels();
    }

    std::string text;

    void operator()(const Ball& ball) {
        set("shape", m_dimensions == 2 ? R"("circle")" : R"("sphere")");
        set("center", vector(ball.center.value));
        set("radius", number(ball.radius.value));
    }
    void operator()(const Cylinder& cylinder) {
        set("shape", R"("cylinder")");
        set("from", vector(cylinder.from.value));
        set("to", vector(cylinder.to.value));
        set("radius", number(cylinder.radius.value));
    }
    void operator()(const Box& box) {
        set("shape", R"("box")");
        set("min", vector(box.min.value));
        set("max", vector(box.max.value));
    }
    void operator()(const Stroke& stroke) {
        set("shape", R"("stroke")");
        set("radius", number(stroke.radius.value));
        if (stroke.through && m_dimensions == 3) set("through", inQuotes(axisNames[*stroke.through]));
        set("points", list(stroke.points, m_dimensions));
    }
    void operator()(const Polygon& polygon) {
        set("shape", R"("polygon")");
        set("points", list(polygon.points, 2));
    }
    void operator()(const Airfoil& airfoil) {
        set("shape", R"("airfoil")");
        set("naca", inQuotes(airfoil.digits));
        set("center", vector((airfoil.nose.value + airfoil.tail.value) / 2.0, 2));
        set("chord", number(chordOf(airfoil).value));
        set("angle", number(angleOf(airfoil)));
    }

    void operator()(const Import& shape) {
        set("shape", R"("file")");
        set("path", inQuotes(nameOf(*shape.model)));
        set("center", vector(shape.center.value, goesThrough(shape) ? 2 : 3));
        set("size", number(shape.size.value));
        if (!shape.model->isFlat()) set("tilt", vector({shape.tilt, 0}, 2));
        set("angle", number(shape.angle));
        if (shape.cut) set("cut", number(*shape.cut));
    }

private:
    /// Two files may have had one name.
    std::string nameOf(const Model& model) {
        std::string name = model.name;
        for (int copy = 2; m_models.try_emplace(name, &model).first->second != &model; ++copy)
            name = fmt::format("{} ({})", model.name, copy);
        return name;
    }
    void writeModels() {
        if (!m_models.empty()) begin("embedded");
        for (const auto& [name, model] : m_models) set(inQuotes(name), "'''\n" + packed(*model) + "'''");
    }

    /// A whole number of many digits would be read as an integer, and overflow.
    static std::string number(double value) {
        return std::abs(value) < 1e15 ? fmt::format("{}", value) : fmt::format("{:.17e}", value);
    }
    static std::string vector(glm::dvec3 value, int parts) {
        return fmt::format("[{}, {}{}]", number(value.x), number(value.y), parts == 3 ? ", " + number(value.z) : "");
    }
    [[nodiscard]] std::string vector(glm::dvec3 value) const { return vector(value, m_dimensions); }
    [[nodiscard]] std::string field(const VectorFormula& parts) const {
        return fmt::format("[{}, {}{}]", inQuotes(parts[0].text), inQuotes(parts[1].text),
                           m_dimensions == 3 ? ", " + inQuotes(parts[2].text) : "");
    }
    static std::string list(const std::vector<Point>& points, int parts) {
        std::string all = "[";
        for (const Point& point : points) all += "\n  " + vector(point.value, parts) + ",";
        return all + "\n]";
    }
    void begin(std::string_view table) { text += fmt::format("\n[{}]\n", table); }
    void set(std::string_view key, const auto& value) { text += fmt::format("{} = {}\n", key, value); }

    void writeFlow() {
        begin("domain");
        set("size", vector(m_scene.size().value));
        set("cells", m_scene.grid.nx);
        begin("fluid");
        set("viscosity", number(m_scene.viscosity.value));
        set("density", number(m_scene.density.value));
        if (m_scene.acceleration != Acceleration{}) set("acceleration", vector(m_scene.acceleration.value));
        begin("reference");
        set("speed", number(m_scene.referenceSpeed.value));
        set("length", number(m_scene.referenceLength.value));
        if (m_scene.referenceArea) set("area", number(m_scene.referenceArea->value));
        if (m_scene.latticeSpeed) set("lattice_speed", *m_scene.latticeSpeed);
        if (m_scene.initialVelocity || m_scene.initialPressure) begin("initial");
        if (m_scene.initialVelocity) set("velocity", field(*m_scene.initialVelocity));
        if (m_scene.initialPressure) set("pressure", inQuotes(m_scene.initialPressure->text));
        begin("solver");
        set("collision", inQuotes(collisionNames[static_cast<int>(m_scene.method.collision)]));
        set("precision", inQuotes(precisionNames[static_cast<int>(m_scene.method.precision)]));
        set("smagorinsky", m_scene.method.smagorinsky);
    }

    void writeSides() {
        for (const Side side : std::span(allSides).first(2 * static_cast<std::size_t>(m_dimensions))) {
            const SideCondition& condition = m_scene.sides[side];
            begin(fmt::format("sides.{}", sideNames[side]));
            set("type", inQuotes(sideTypeNames[static_cast<int>(condition.type)]));
            if (condition.velocity) set("velocity", field(*condition.velocity));
            if (condition.pressure) set("pressure", inQuotes(condition.pressure->text));
            if (condition.scale) set("scale", inQuotes(condition.scale->text));
            if (condition.scheme != WallScheme::bounceBack)
                set("scheme", inQuotes(wallSchemeNames[static_cast<int>(condition.scheme)]));
        }
    }

    void writeBody(const Body& body) {
        begin("[body]");
        if (!body.name.empty()) set("name", inQuotes(body.name));
        if (body.erases) set("erase", true);
        if (body.velocity != Velocity{}) set("velocity", vector(body.velocity.value));
        std::visit(*this, body.shape);
        if (body.spin == Spin{}) return;
        if (const auto* cylinder = std::get_if<Cylinder>(&body.shape))
            return set("spin",
                       number(glm::dot(body.spin.value, glm::normalize(cylinder->to.value - cylinder->from.value))));
        set("spin", m_dimensions == 2 ? number(body.spin.value.z) : vector(body.spin.value));
    }

    void writeInstruments() {
        for (const Probe& probe : m_scene.probes) {
            begin("[probe]");
            set("name", inQuotes(probe.name));
            set("at", vector(probe.at.value));
        }
        for (const ProfileLine& line : m_scene.profiles) {
            begin("[profile]");
            set("name", inQuotes(line.name));
            set("from", vector(line.from.value));
            set("to", vector(line.to.value));
        }
    }

    void writeView() {
        const Viewing& viewing = m_scene.viewing;
        begin("view");
        set("field", inQuotes(fieldNames[static_cast<int>(viewing.field)]));
        std::vector<std::string> shown;
        for (std::size_t i = 0; i < layerNames.size(); ++i) {
            if (viewing.layers[i]) shown.push_back(inQuotes(layerNames[i]));
        }
        set("show", fmt::format("[{}]", fmt::join(shown, ", ")));
        set("pace", number(viewing.pace));
        for (std::size_t i = 0; i < viewing.scales.size(); ++i) {
            if (const auto& scale = viewing.scales[i]) set(fmt::format("scales.{}", fieldNames[i]), number(*scale));
        }
        m_dimensions == 2 ? writePlaneView() : writeSpaceView();
    }

    void writePlaneView() {
        if (const auto& frame = m_scene.viewing.frame) set("frame", list({frame->min, frame->max}, 2));
        if (m_scene.viewing.startingDye) set("dye.start", inQuotes(m_scene.viewing.startingDye->text));
        if (m_scene.viewing.dyeLife) set("dye.life", number(m_scene.viewing.dyeLife->value));
        for (const DyeRake& rake : m_scene.dyeRakes) {
            begin("[view.dye.rakes]");
            set("from", vector(rake.from.value));
            set("to", vector(rake.to.value));
            set("streams", rake.streams);
        }
    }

    void writeSpaceView() {
        const Viewing& viewing = m_scene.viewing;
        set("rake", list({viewing.rake[0], viewing.rake[1]}, 3));
        set("vortices", viewing.showsVortices);
        set("vortex_level", number(viewing.vortexLevel));
        set("cutaway", viewing.cutsAway);
        begin("view.slices");
        for (const int axis : allAxes) {
            if (const auto& at = viewing.slices[axis]) set(axisNames[axis], number(at->value));
        }
    }

    const Scene& m_scene;
    std::map<std::string, const Model*> m_models;
    int m_dimensions = m_scene.grid.dimensions();
};

}  // namespace

std::string writeScene(const Scene& scene) { return Writer(scene).text; }

}  // namespace flumen
