#pragma once
#include "runner/simulation.hpp"

namespace flumen {

/// Steps for `length`, and returns the speed of that stretch alone. A failed device or a ruined flow is an Error.
Speed timeSteps(Simulation& simulation, WallTime length);

/// The speed of a fresh run, once it has had time to settle its split.
Speed timeScene(Machine& machine, const Scene& scene, const Team& team);

/// MLUPS of the serial solver, on a grid of the scene's shape but no larger than it can step in a moment.
double timeSerialSolver(Scene scene);

}  // namespace flumen
