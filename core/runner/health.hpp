#pragma once
#include "solver/solver.hpp"

namespace flumen {

/// The flow no longer means anything, and only a restart will help.
class Diverged : public Error {
public:
    using Error::Error;
};

/// Surveys the flow. If it is ruined, this throws Diverged with the likely cause and the fix.
Survey checkHealth(Solver& solver, bool withChecksum = false);

}  // namespace flumen
