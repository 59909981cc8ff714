#pragma once
#include "runner/simulation.hpp"
#include "runner/snapshot.hpp"

namespace flumen {

/// The values that the scene's lesson may name, as docs/lessons.md lists them. Dear ones are left out unless it does.
Quantities quantitiesOf(Simulation& simulation, const Lesson& lesson, const Readings& readings);

/// x, y, u, v and p at each point of a profile that is in the fluid.
std::vector<Quantities> quantitiesAlong(const ProfileReading& profile);

}  // namespace flumen
