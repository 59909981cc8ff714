#pragma once
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "lattice/grid.hpp"
#include "lattice/units.hpp"
#include "scene/formula.hpp"

namespace flumen {

using VectorFormula = std::array<Formula, 2>;

enum class SideType { wall, inlet, outlet, slip, periodic };
enum class WallScheme { bounceBack, equilibrium };

struct SideCondition {
    SideType type = SideType::wall;
    std::optional<VectorFormula> velocity;  ///< of an inlet or a moving wall
    std::optional<Formula> scale;           ///< multiplies the velocity
    WallScheme scheme = WallScheme::bounceBack;
};

struct Circle {
    Point center;
    Metres radius;
    bool operator==(const Circle&) const = default;
};

struct Box {
    Point min;
    Point max;
    bool operator==(const Box&) const = default;
};

/// Everything within `radius` of a line through `points`.
struct Stroke {
    std::vector<Point> points;
    Metres radius;
    bool operator==(const Stroke&) const = default;
};

struct Body {
    std::string name;
    std::variant<Circle, Box, Stroke> shape;
    bool erases = false;  ///< it cuts into the bodies before it, instead of adding solid
    bool operator==(const Body&) const = default;
};

struct Probe {
    std::string name;
    Point at;
};

/// What the user described, in SI units, with the origin at the bottom left corner.
struct Scene {
    std::string title;

    Grid grid;
    Metres cellSize;

    SquareMetresPerSecond viscosity;
    KilogramsPerCubicMetre density{1};
    Acceleration acceleration;

    MetresPerSecond referenceSpeed;
    Metres referenceLength;
    std::optional<double> latticeSpeed;  ///< cells per step at the reference speed

    PerSide<SideCondition> sides;
    std::optional<VectorFormula> initialVelocity;
    std::optional<Formula> initialPressure;
    std::vector<Body> bodies;
    std::vector<Probe> probes;

    [[nodiscard]] Point size() const { return {glm::dvec2(grid.nx, grid.ny) * cellSize.value}; }
    [[nodiscard]] double reynolds() const { return referenceSpeed.value * referenceLength.value / viscosity.value; }
    [[nodiscard]] SquareMetresPerSecond viscosityAt(double reynoldsNumber) const {
        return {referenceSpeed.value * referenceLength.value / reynoldsNumber};
    }
    /// The time that the flow takes to pass the reference length.
    [[nodiscard]] Seconds referenceTime() const { return {referenceLength.value / referenceSpeed.value}; }
};

}  // namespace flumen
