#pragma once
#include "solver/solver.hpp"

namespace flumen {

/// The flow no longer means anything, and only going back will help.
class Diverged : public Error {
public:
    using Error::Error;
};

/// Throws Diverged, with the step, the place and the likely fix, if a pass or a survey has found the flow ruined.
void checkHealth(const Solver& solver);

/// Throws Diverged if so much of the flow is held at the speed limit that its numbers are no result.
void checkSpeed(const Solver& solver, const Survey& survey);

}  // namespace flumen
