#include "cli/printing.hpp"

#include <iostream>
#include <system_error>

#include "output/vector_text.hpp"

namespace flumen {
namespace {

template <class Number>
Json toJson(glm::vec<3, Number> vector, int dimensions) {
    return dimensions == 2 ? Json{vector.x, vector.y} : Json{vector.x, vector.y, vector.z};
}

Json toJson(const MemberReport& line) {
    const Load& load = line.speed.load;
    Json device{{"name", line.name},
                {"index", line.member.device},
                {"share", line.share},
                {"mlups", line.speed.mlups},
                {"compute", load.compute + load.throttle},
                {"transfer", load.transfer},
                {"wait", load.wait}};
    if (line.member.throttle < 1) device["simulated_throttle"] = line.member.throttle;
    if (!line.whyIdle.empty()) device["idle_because"] = line.whyIdle;
    return device;
}

std::string toText(const MemberReport& line) {
    const Load& load = line.speed.load;
    const std::string label =
        line.member.throttle < 1 ? fmt::format(" (simulated throttle {:g})", line.member.throttle) : "";
    const std::string heading = fmt::format("Device {}, {}{}", line.member.device, line.name, label);
    if (!line.whyIdle.empty()) return fmt::format("{}: no share. {}\n", heading, line.whyIdle);
    return fmt::format("{}: share {:.1f}%, {:.1f} MLUPS; compute {:.0f}%, transfer {:.0f}%, wait {:.0f}%\n", heading,
                       100 * line.share, line.speed.mlups, 100 * (load.compute + load.throttle), 100 * load.transfer,
                       100 * load.wait);
}

Json toJson(const BodyReading& body, int dimensions) {
    const auto ifWetted = [&](const Json& value) { return body.isWetted ? value : Json(); };
    Json json{{"force", ifWetted(toJson(body.force.value, dimensions))},
              {"torque", ifWetted(dimensions == 2 ? Json(body.torque.value.z) : toJson(body.torque.value, 3))},
              {"drag_coefficient", ifWetted(body.coefficients.drag)},
              {"lift_coefficient", ifWetted(body.coefficients.lift)},
              {"moment_coefficient", ifWetted(body.coefficients.moment)},
              {"under_resolved", body.gridNeeded.has_value()}};
    if (dimensions == 3) json["side_coefficient"] = ifWetted(body.coefficients.side);
    if (body.gridNeeded) json["cells_needed"] = toJson(body.gridNeeded->size(), dimensions);
    if (const auto& shedding = body.shedding) {
        json.update({{"strouhal", shedding->strouhal},
                     {"mean_drag_coefficient", shedding->meanDrag},
                     {"peak_drag_coefficient", shedding->peakDrag},
                     {"peak_lift_coefficient", shedding->peakLift}});
    }
    return json;
}

std::string toText(const BodyReading& body, int dimensions) {
    if (!body.isWetted) return fmt::format("Body {}: no fluid touches it\n", body.name);
    std::string text = fmt::format("Body {}: {}, Cd {:.5g}, Cl {:.5g}\n", body.name, loadText(body, dimensions, 6),
                                   body.coefficients.drag, body.coefficients.lift);
    if (const auto& shedding = body.shedding) {
        text += fmt::format("  Strouhal number {:.4g}, mean Cd {:.4g}, peak Cd {:.4g}, peak Cl {:.4g}\n",
                            shedding->strouhal, shedding->meanDrag, shedding->peakDrag, shedding->peakLift);
    }
    if (const auto& grid = body.gridNeeded) text += fmt::format("  Under-resolved: {} cells would do\n", grid->text());
    return text;
}

Json toJson(const Assessment& assessment) {
    return {{"mach", assessment.mach},
            {"peak_mach", assessment.peakMach},
            {"relaxation_time", assessment.relaxationTime},
            {"cells_across_smallest_feature", assessment.smallestFeature},
            {"eddy_viscosity_part", assessment.eddyPart},
            {"speed_limited_part", assessment.brakedPart},
            {"inflow_part", assessment.inflowPart}};
}

}  // namespace

void printText(std::string_view text) {
    if (!(std::cout << text << std::flush)) {
        throw Error("The output could not be written: {}.", std::generic_category().message(errno));
    }
}

void printJson(const Json& value) { printText(value.dump(2, ' ', false, Json::error_handler_t::replace) + '\n'); }

void printMessage(std::string_view message) { std::cerr << "flumen: " << message << '\n'; }

Json toJson(const Report& report) {
    const int dimensions = report.seen.dimensions;
    const Bulk& bulk = report.seen.bulk;
    Json::object_t probes;
    for (std::size_t i = 0; i < report.probes.size(); ++i) {
        const std::optional<ProbeReading>& reading = report.seen.probes[i];
        const Json velocity = reading ? toJson(reading->velocity.value, dimensions) : Json();
        const Json pressure = reading ? Json(reading->pressure.value) : Json();
        // Names are known to differ, and looking each one up would take quadratic time.
        probes.emplace_back(report.probes[i].name, Json{{"velocity", velocity}, {"pressure", pressure}});
    }
    Json::object_t bodies;
    for (const BodyReading& body : report.seen.bodies) bodies.emplace_back(body.name, toJson(body, dimensions));
    Json cautions = Json::array();
    for (const Caution& caution : report.seen.assessment.cautions)
        cautions.push_back({{"name", caution.badge}, {"text", caution.text}});
    Json devices = Json::array();
    for (const MemberReport& line : report.team.members) devices.push_back(toJson(line));
    return {{"steps", report.steps},
            {"time", report.time.value},
            {"mlups", report.team.mlups},
            {"fluid_mlups", report.team.mlups * bulk.porosity},
            {"ideal_mlups", report.team.idealMlups},
            {"checksum", fmt::format("{:016x}", report.survey.checksum)},
            {"lattice_density_range", {report.survey.lowestDensity, report.survey.highestDensity}},
            {"bytes_per_cell", report.bytesPerCell},
            {"kinetic_energy", bulk.kineticEnergy.value},
            {"porosity", bulk.porosity},
            {"permeability", bulk.permeability ? Json(bulk.permeability->value) : Json()},
            {"probes", std::move(probes)},
            {"bodies", std::move(bodies)},
            {"lattice", toJson(report.seen.assessment)},
            {"cautions", cautions},
            {"halo_depth", report.team.haloDepth},
            {"devices", devices}};
}

std::string toText(const Report& report) {
    std::string text =
        fmt::format("{} steps, to t = {:g} s, at {:.1f} MLUPS\n", report.steps, report.time.value, report.team.mlups);
    for (const MemberReport& line : report.team.members) text += toText(line);
    for (std::size_t i = 0; i < report.probes.size(); ++i) {
        const std::optional<ProbeReading>& reading = report.seen.probes[i];
        text += fmt::format("Probe {}: ", report.probes[i].name);
        text += reading ? fmt::format("velocity {} m/s, pressure {:.6g} Pa\n",
                                      vectorText(reading->velocity.value, report.seen.dimensions, 6),
                                      reading->pressure.value)
                        : "inside a body\n";
    }
    for (const BodyReading& body : report.seen.bodies) text += toText(body, report.seen.dimensions);
    if (const Bulk& bulk = report.seen.bulk; bulk.permeability)
        text += fmt::format("Permeability {:.6g} m^2, porosity {:.4g}\n", bulk.permeability->value, bulk.porosity);
    const Assessment& lattice = report.seen.assessment;
    text += fmt::format("Mach {:.3f} (peak {:.3f}), relaxation time {:.6g}, {:.3g} cells across the smallest feature\n",
                        lattice.mach, lattice.peakMach, lattice.relaxationTime, lattice.smallestFeature);
    return text + fmt::format("Lattice density {:.4f} to {:.4f}, checksum {:016x}\n", report.survey.lowestDensity,
                              report.survey.highestDensity, report.survey.checksum);
}

}  // namespace flumen
