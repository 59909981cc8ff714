#include "cli/printing.hpp"

#include <iostream>
#include <system_error>

namespace flumen {
namespace {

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

Json toJson(const BodyReading& body) {
    const auto ifWetted = [&](const Json& value) { return body.isWetted ? value : Json(); };
    Json json{{"force", ifWetted({body.force.value.x, body.force.value.y})},
              {"torque", ifWetted(body.torque.value)},
              {"drag_coefficient", ifWetted(body.coefficients.drag)},
              {"lift_coefficient", ifWetted(body.coefficients.lift)},
              {"moment_coefficient", ifWetted(body.coefficients.moment)},
              {"under_resolved", body.gridNeeded.has_value()}};
    if (body.gridNeeded) json["cells_needed"] = {body.gridNeeded->nx, body.gridNeeded->ny};
    if (const auto& shedding = body.shedding) {
        json.update({{"strouhal", shedding->strouhal},
                     {"mean_drag_coefficient", shedding->meanDrag},
                     {"peak_drag_coefficient", shedding->peakDrag},
                     {"peak_lift_coefficient", shedding->peakLift}});
    }
    return json;
}

std::string toText(const BodyReading& body) {
    if (!body.isWetted) return fmt::format("Body {}: no fluid touches it\n", body.name);
    std::string text = fmt::format("Body {}: force ({:.6g}, {:.6g}) N/m, torque {:.6g} N m/m, Cd {:.5g}, Cl {:.5g}\n",
                                   body.name, body.force.value.x, body.force.value.y, body.torque.value,
                                   body.coefficients.drag, body.coefficients.lift);
    if (const auto& shedding = body.shedding) {
        text += fmt::format("  Strouhal number {:.4g}, mean Cd {:.4g}, peak Cd {:.4g}, peak Cl {:.4g}\n",
                            shedding->strouhal, shedding->meanDrag, shedding->peakDrag, shedding->peakLift);
    }
    if (const auto& grid = body.gridNeeded)
        text += fmt::format("  Under-resolved: {} x {} cells would do\n", grid->nx, grid->ny);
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
    Json::object_t probes;
    for (std::size_t i = 0; i < report.probes.size(); ++i) {
        const std::optional<ProbeReading>& reading = report.seen.probes[i];
        const Json velocity = reading ? Json{reading->velocity.value.x, reading->velocity.value.y} : Json();
        const Json pressure = reading ? Json(reading->pressure.value) : Json();
        // Names are known to differ, and looking each one up would take quadratic time.
        probes.emplace_back(report.probes[i].name, Json{{"velocity", velocity}, {"pressure", pressure}});
    }
    Json::object_t bodies;
    for (const BodyReading& body : report.seen.bodies) bodies.emplace_back(body.name, toJson(body));
    Json cautions = Json::array();
    for (const Caution& caution : report.seen.assessment.cautions)
        cautions.push_back({{"name", caution.badge}, {"text", caution.text}});
    Json devices = Json::array();
    for (const MemberReport& line : report.team.members) devices.push_back(toJson(line));
    return {{"steps", report.steps},
            {"time", report.time.value},
            {"mlups", report.team.mlups},
            {"fluid_mlups", report.team.mlups * report.fluidPart},
            {"ideal_mlups", report.team.idealMlups},
            {"checksum", fmt::format("{:016x}", report.survey.checksum)},
            {"lattice_density_range", {report.survey.lowestDensity, report.survey.highestDensity}},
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
        text += reading ? fmt::format("velocity ({:.6g}, {:.6g}) m/s, pressure {:.6g} Pa\n", reading->velocity.value.x,
                                      reading->velocity.value.y, reading->pressure.value)
                        : "inside a body\n";
    }
    for (const BodyReading& body : report.seen.bodies) text += toText(body);
    const Assessment& lattice = report.seen.assessment;
    text += fmt::format("Mach {:.3f} (peak {:.3f}), relaxation time {:.6g}, {:.3g} cells across the smallest feature\n",
                        lattice.mach, lattice.peakMach, lattice.relaxationTime, lattice.smallestFeature);
    return text + fmt::format("Lattice density {:.4f} to {:.4f}, checksum {:016x}\n", report.survey.lowestDensity,
                              report.survey.highestDensity, report.survey.checksum);
}

}  // namespace flumen
