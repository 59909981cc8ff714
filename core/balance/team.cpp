#include "balance/team.hpp"

namespace flumen {

bool Team::hasSeveralDevices() const {
    return std::ranges::any_of(members, [&](const Member& member) { return member.device != members.front().device; });
}

std::optional<std::string> obstacleToSubBuffers(const std::vector<Member>& members,
                                                const std::vector<Device>& devices) {
    for (const Member& member : members) {
        const Device& first = devices.at(members.front().device);
        const Device& other = devices.at(member.device);
        if (other.platform() == first.platform()) continue;
        return fmt::format(
            "Sub-buffers are parts of one buffer in one context, and a context cannot span the "
            "platforms \"{}\" and \"{}\".",
            first.platformName, other.platformName);
    }
    return std::nullopt;
}

void checkTeam(const Team& team, const Machine& machine) {
    if (team.members.empty() || std::ssize(team.members) > mostMembers) {
        throw InputError("{} devices were chosen. Choose 1 to {}.", team.members.size(), mostMembers);
    }
    for (const Member& member : team.members) std::ignore = machine.device(member.device);
    if (std::ranges::all_of(team.members, [](const Member& member) { return member.share == 0.0; })) {
        throw InputError("Every share is zero. Give at least one device a share.");
    }
    if (team.layout != BufferLayout::subBuffers) return;
    if (const auto obstacle = obstacleToSubBuffers(team.members, machine.devices())) {
        throw InputError("{} Use a buffer per device, or devices of one platform.", *obstacle);
    }
}

std::optional<std::string> obstacleToPrecision(const Device& device, Precision precision) {
    if (precision != Precision::fp64 || device.hasFp64) return std::nullopt;
    return "It has no FP64, which this scene asks for.";
}

void checkPrecision(const Team& team, const Machine& machine, const Plan& plan) {
    const Precision precision = plan.method.precision;
    const int pass = usualStepsPerPass(plan);
    for (const Member& member : team.members) {
        const Device& device = machine.device(member.device);
        if (const auto obstacle = obstacleToPrecision(device, precision)) {
            throw InputError(R"(Device {} ({}) cannot take part. {} Choose another, or set solver.precision = "fp32".)",
                             device.index, device.name, *obstacle);
        }
    }
    const bool cutsPasses = team.stepsPerPass.value_or(pass) != pass || team.haloDepth.value_or(0) % pass != 0;
    if (precision == Precision::fp16 && cutsPasses) {
        throw InputError(
            "FP16 rounds once a pass, so its answer needs passes of {0} steps and halos a multiple of {0} deep. "
            "Leave both to Flumen.",
            pass);
    }
}

}  // namespace flumen
