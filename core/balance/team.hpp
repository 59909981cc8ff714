#pragma once
#include "compute/machine.hpp"
#include "solver/arrangement.hpp"

namespace flumen {

constexpr int mostMembers = 16;
constexpr double lowestThrottle = 0.01;

/// A device that takes part, with one slab. A device that is a member twice has two.
struct Member {
    int id = 0;
    int device = 0;
    std::optional<double> share;  ///< of the grid, set by hand; those without one divide the rest by their speed
    double throttle = 1;

    bool operator==(const Member&) const = default;
};

/// What the user has chosen about who computes. What is left open is chosen by measurement.
struct Team {
    std::vector<Member> members{Member{}};  ///< from left to right
    BufferLayout layout = BufferLayout::perDevice;
    std::optional<int> haloDepth;
    std::optional<int> stepsPerPass;
    bool halosThroughHost = false;

    [[nodiscard]] bool hasSeveralDevices() const;
    bool operator==(const Team&) const = default;
};

/// Why these members cannot have sub-buffers of one buffer, if they cannot.
std::optional<std::string> obstacleToSubBuffers(const std::vector<Member>& members, const std::vector<Device>& devices);

/// Throws an InputError for a team that this machine cannot field.
void checkTeam(const Team& team, const Machine& machine);

/// Why a device cannot run a scene of this precision, if it cannot.
std::optional<std::string> obstacleToPrecision(const Device& device, Precision precision);
/// Throws an InputError for a team that cannot run a scene of this precision.
void checkPrecision(const Team& team, const Machine& machine, const Plan& plan);

}  // namespace flumen
