#pragma once
#include "solver/solver.hpp"

namespace flumen {

/// A load over the reference speed's dynamic pressure and the reference area, which in 2D is the reference length. The
/// moment is over that length too.
struct Coefficients {
    double drag = 0;    ///< along +x
    double lift = 0;    ///< along +y
    double side = 0;    ///< along +z
    double moment = 0;  ///< about +z
};

/// Over the last few periods of a lift that oscillates.
struct Shedding {
    double strouhal = 0;
    double meanDrag = 0;
    double peakDrag = 0;
    double peakLift = 0;
};

/// What the fluid does to a body. In 2D it is per metre of depth.
struct BodyReading {
    std::string name;
    bool isWetted = false;  ///< if not, the rest means nothing
    Force force;
    Torque torque;  ///< about its centre
    Coefficients coefficients;
    std::optional<Shedding> shedding;
    std::optional<Grid> gridNeeded;  ///< where this one is too coarse for its numbers
    std::size_t index = 0;           ///< among the scene's bodies
    Point centre;
};

/// Its force and torque, with their units.
std::string loadText(const BodyReading& body, int dimensions, int digits);

/// One for each body that does not erase. One with no name is called "body N", by its place in the scene.
std::vector<BodyReading> readBodies(Solver& solver, double gauge);

/// A body's coefficients at each sample of the solver's history. Only the first bodies of a scene have one.
std::vector<Coefficients> coefficientHistory(const Solver& solver, std::size_t body, const Surface& surface,
                                             double gauge);

}  // namespace flumen
