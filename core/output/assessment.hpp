#pragma once
#include "solver/solver.hpp"

namespace flumen {

/// A reason to doubt the numbers.
struct Caution {
    std::string badge;  ///< a few words
    std::string text;   ///< the cause and the fix
};

/// How well the lattice is following the scene.
struct Assessment {
    double mach = 0;      ///< of the reference speed
    double peakMach = 0;  ///< of the fastest fluid
    double relaxationTime = 0;
    double smallestFeature = 0;  ///< in cells: the thinnest body, the reference length or the box
    double eddyPart = 0;         ///< of the fluid, in which the eddy viscosity acts
    double brakedPart = 0;       ///< of the fluid, that is at the speed limit
    double inflowPart = 1;       ///< of what the scene asks of its inlets
    double reynolds = 0;         ///< with the viscosity and the inflow of now
    std::vector<Point> narrowGaps;
    std::vector<Caution> cautions;
};

Assessment assess(Solver& solver, const Survey& survey);

}  // namespace flumen
