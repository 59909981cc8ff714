#pragma once
#include "solver/solver.hpp"

namespace flumen {

using JoulesPerKilogram = Quantity<struct JoulePerKilogramUnit>;

/// What the fluid does as a whole.
struct Bulk {
    double porosity = 1;              ///< the part of the box that is fluid
    JoulesPerKilogram kineticEnergy;  ///< its mean over the fluid
    /// By Darcy's law, where a body force alone drives the fluid round a periodic box and past bodies or walls.
    std::optional<SquareMetres> permeability;
};

Bulk bulkOf(const Plan& plan, const Survey& survey);

}  // namespace flumen
