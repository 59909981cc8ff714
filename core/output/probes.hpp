#pragma once
#include <optional>

#include "lattice/curve.hpp"
#include "solver/solver.hpp"

namespace flumen {

constexpr std::array<std::string_view, 3> velocityNames{"u", "v", "w"};

struct ProbeReading {
    Velocity velocity;
    Pascals pressure;
};

/// The excess density that pressures are measured from: that of the pressure sides' datum, or else the mean on the
/// outlets' faces, or else `meanExcess`, the mean over the fluid.
double gaugeExcess(Solver& solver, double meanExcess);

/// There is none inside a body.
std::optional<ProbeReading> readProbe(Solver& solver, Point at, double gauge);

/// The same for several, which costs less where each is near the last.
std::vector<std::optional<ProbeReading>> readProbes(Solver& solver, std::span<const Point> points, double gauge);

/// The flow at even steps along a line, both ends included.
struct ProfileReading {
    ProfileLine line;
    std::vector<Point> points;
    std::vector<std::optional<ProbeReading>> values;

    /// A part of the velocity or, as part 3, the pressure, against the distance from the start.
    [[nodiscard]] Curve curveOf(int part) const;
};

ProfileReading readProfile(Solver& solver, const ProfileLine& line, double gauge);

}  // namespace flumen
