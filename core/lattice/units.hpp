#pragma once
#include <glm/vec2.hpp>
#include <numbers>

namespace flumen {

/// A value in SI units. The unit is part of the type, so a length cannot stand in for a speed or a count of cells.
template <class Unit, class Value = double>
struct Quantity {
    Value value{};
    auto operator<=>(const Quantity&) const = default;  // NOLINT(modernize-use-nullptr): it misreads <=>
};

using Metres = Quantity<struct MetreUnit>;
using Seconds = Quantity<struct SecondUnit>;
using MetresPerSecond = Quantity<struct MetrePerSecondUnit>;
using Pascals = Quantity<struct PascalUnit>;
using SquareMetresPerSecond = Quantity<struct SquareMetrePerSecondUnit>;
using KilogramsPerCubicMetre = Quantity<struct KilogramPerCubicMetreUnit>;

using RadiansPerSecond = Quantity<struct RadianPerSecondUnit>;
/// Loads on a 2D body are per metre of depth.
using Torque = Quantity<struct NewtonMetrePerMetreUnit>;

using Force = Quantity<struct NewtonPerMetreUnit, glm::dvec2>;
using Point = Quantity<MetreUnit, glm::dvec2>;
using Velocity = Quantity<MetrePerSecondUnit, glm::dvec2>;
using Acceleration = Quantity<struct MetrePerSquareSecondUnit, glm::dvec2>;

/// The square of the lattice's speed of sound, in cells per step.
constexpr double soundSpeedSquared = 1.0 / 3;
constexpr double soundSpeed = std::numbers::inv_sqrt3;

/// The one place where SI units and lattice units meet. Bare numbers are lattice units: cells, steps and density 1.
struct Scale {
    Metres cell;
    Seconds step;
    KilogramsPerCubicMetre density;

    [[nodiscard]] double toLattice(Metres length) const { return length.value / cell.value; }
    [[nodiscard]] glm::dvec2 toLattice(Point point) const { return point.value / cell.value; }
    [[nodiscard]] double toLattice(Seconds time) const { return time.value / step.value; }
    [[nodiscard]] double toLattice(MetresPerSecond speed) const { return speed.value / unitSpeed(); }
    [[nodiscard]] glm::dvec2 toLattice(Velocity velocity) const { return velocity.value / unitSpeed(); }
    [[nodiscard]] glm::dvec2 toLattice(Acceleration push) const { return push.value * step.value / unitSpeed(); }
    [[nodiscard]] double toLattice(SquareMetresPerSecond nu) const { return nu.value / (cell.value * unitSpeed()); }
    [[nodiscard]] double toLattice(RadiansPerSecond spin) const { return spin.value * step.value; }
    [[nodiscard]] double toExcessDensity(Pascals pressure) const { return pressure.value / unitPressure(); }

    [[nodiscard]] Point point(glm::dvec2 cells) const { return {cells * cell.value}; }
    [[nodiscard]] Seconds time(double steps) const { return {steps * step.value}; }
    [[nodiscard]] Velocity velocity(glm::dvec2 cellsPerStep) const { return {cellsPerStep * unitSpeed()}; }
    [[nodiscard]] Pascals pressure(double excessDensity) const { return {excessDensity * unitPressure()}; }
    [[nodiscard]] Force force(glm::dvec2 momentumPerStep) const { return {momentumPerStep * unitForce()}; }
    [[nodiscard]] Torque torque(double inCells) const { return {inCells * unitForce() * cell.value}; }

private:
    [[nodiscard]] double unitForce() const { return density.value * unitSpeed() * unitSpeed() * cell.value; }
    [[nodiscard]] double unitSpeed() const { return cell.value / step.value; }
    [[nodiscard]] double unitPressure() const { return soundSpeedSquared * density.value * unitSpeed() * unitSpeed(); }
};

}  // namespace flumen
