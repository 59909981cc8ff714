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
        const std::optional<ProbeReading>& reading = report.readings[i];
        const Json velocity = reading ? Json{reading->velocity.value.x, reading->velocity.value.y} : Json();
        const Json pressure = reading ? Json(reading->pressure.value) : Json();
        // Names are known to differ, and looking each one up would take quadratic time.
        probes.emplace_back(report.probes[i].name, Json{{"velocity", velocity}, {"pressure", pressure}});
    }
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
            {"halo_depth", report.team.haloDepth},
            {"devices", devices}};
}

std::string toText(const Report& report) {
    std::string text =
        fmt::format("{} steps, to t = {:g} s, at {:.1f} MLUPS\n", report.steps, report.time.value, report.team.mlups);
    for (const MemberReport& line : report.team.members) text += toText(line);
    for (std::size_t i = 0; i < report.probes.size(); ++i) {
        const std::optional<ProbeReading>& reading = report.readings[i];
        text += fmt::format("Probe {}: ", report.probes[i].name);
        text += reading ? fmt::format("velocity ({:.6g}, {:.6g}) m/s, pressure {:.6g} Pa\n", reading->velocity.value.x,
                                      reading->velocity.value.y, reading->pressure.value)
                        : "inside a body\n";
    }
    return text + fmt::format("Lattice density {:.4f} to {:.4f}, checksum {:016x}\n", report.survey.lowestDensity,
                              report.survey.highestDensity, report.survey.checksum);
}

}  // namespace flumen
