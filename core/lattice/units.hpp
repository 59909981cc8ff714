#pragma once
#include <glm/vec3.hpp>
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

using SquareMetres = Quantity<struct SquareMetreUnit>;

/// Vectors have three parts in 2D too. There only rotations have a part along z, and loads are per metre of depth.
using Spin = Quantity<struct RadianPerSecondUnit, glm::dvec3>;
using Torque = Quantity<struct NewtonMetreUnit, glm::dvec3>;
using Force = Quantity<struct NewtonUnit, glm::dvec3>;
using Point = Quantity<MetreUnit, glm::dvec3>;
using Velocity = Quantity<MetrePerSecondUnit, glm::dvec3>;
using Acceleration = Quantity<struct MetrePerSquareSecondUnit, glm::dvec3>;

/// The square of the lattice's speed of sound, in cells per step.
constexpr double soundSpeedSquared = 1.0 / 3;
constexpr double soundSpeed = std::numbers::inv_sqrt3;

/// The one place where SI units and lattice units meet. Bare numbers are lattice units: cells, steps and density 1.
struct Scale {
    Metres cell;
    Seconds step;
    KilogramsPerCubicMetre density;
    int dimensions = 2;

    [[nodiscard]] double toLattice(Metres length) const { return length.value / cell.value; }
    [[nodiscard]] glm::dvec3 toLattice(Point point) const { return point.value / cell.value; }
    [[nodiscard]] double toLattice(Seconds time) const { return time.value / step.value; }
    [[nodiscard]] double toLattice(MetresPerSecond speed) const { return speed.value / unitSpeed(); }
    [[nodiscard]] glm::dvec3 toLattice(Velocity velocity) const { return velocity.value / unitSpeed(); }
    [[nodiscard]] glm::dvec3 toLattice(Acceleration push) const { return push.value * step.value / unitSpeed(); }
    [[nodiscard]] double toLattice(SquareMetresPerSecond nu) const { return nu.value / (cell.value * unitSpeed()); }
    [[nodiscard]] glm::dvec3 toLattice(Spin spin) const { return spin.value * step.value; }
    [[nodiscard]] double toLattice(SquareMetres area) const { return area.value / (cell.value * cell.value); }
    [[nodiscard]] double toExcessDensity(Pascals pressure) const { return pressure.value / unitPressure(); }

    [[nodiscard]] Point point(glm::dvec3 cells) const { return {cells * cell.value}; }
    [[nodiscard]] Seconds time(double steps) const { return {steps * step.value}; }
    [[nodiscard]] Velocity velocity(glm::dvec3 cellsPerStep) const { return {cellsPerStep * unitSpeed()}; }
    [[nodiscard]] Pascals pressure(double excessDensity) const { return {excessDensity * unitPressure()}; }
    [[nodiscard]] Force force(glm::dvec3 momentumPerStep) const { return {momentumPerStep * unitForce()}; }
    [[nodiscard]] Torque torque(glm::dvec3 inCells) const { return {inCells * unitForce() * cell.value}; }

private:
    [[nodiscard]] double unitForce() const { return density.value * unitSpeed() * unitSpeed() * unitArea(); }
    [[nodiscard]] double unitArea() const { return dimensions == 2 ? cell.value : cell.value * cell.value; }
    [[nodiscard]] double unitSpeed() const { return cell.value / step.value; }
    [[nodiscard]] double unitPressure() const { return soundSpeedSquared * density.value * unitSpeed() * unitSpeed(); }
};

}  // namespace flumen
