#pragma once
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <glm/vec2.hpp>
#include "lattice/grid.hpp"
#include "lattice/units.hpp"
#include "scene/formula.hpp"

namespace flumen {

enum class SideType { wall, inlet, outlet, pressure, slip, periodic };
constexpr std::array<std::string_view, 6> sideTypeNames{"wall", "inlet", "outlet", "pressure", "slip", "periodic"};
enum class WallScheme { bounceBack, equilibrium };
constexpr std::array<std::string_view, 2> wallSchemeNames{"bounce-back", "equilibrium"};

struct SideCondition {
    SideType type = SideType::wall;
    std::optional<VectorFormula> velocity;  ///< of an inlet or a moving wall
    std::optional<Formula> pressure;        ///< of a pressure side
    std::optional<Formula> scale;           ///< multiplies the velocity or the pressure
    WallScheme scheme = WallScheme::bounceBack;
};

/// A circle in 2D, and a sphere in 3D.
struct Ball {
    Point center;
    Metres radius;
    bool operator==(const Ball&) const = default;
};

/// In 3D only. Its ends are flat.
struct Cylinder {
    Point from;
    Point to;
    Metres radius;
    bool operator==(const Cylinder&) const = default;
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
    std::optional<int> through;  ///< in 3D, an axis along which it goes right through the box
    bool operator==(const Stroke&) const = default;
};

/// In the plane of x and y. In 3D it goes right through the box along z, as an airfoil does.
struct Polygon {
    std::vector<Point> points;
    bool operator==(const Polygon&) const = default;
};

constexpr std::size_t mostCorners = 500;

/// A NACA four-digit section.
struct Airfoil {
    std::string digits;
    Point nose;
    Point tail;
    bool operator==(const Airfoil&) const = default;
};

struct Model;

/// A shape from a file, put in its place. A flat one goes right through the box along z, as does a mesh that is cut.
struct Import {
    std::shared_ptr<const Model> model;
    Point center;               ///< of the box around it in its file
    Metres size;                ///< of that box's longest side
    glm::dvec2 tilt{};          ///< of a mesh, in degrees about x and then about y
    double angle = 0;           ///< of attack, in degrees: clockwise about z, after the tilt
    std::optional<double> cut;  ///< where a plane across z cuts a mesh, from 0 at its back to 1 at its front
    bool operator==(const Import& other) const;
};

using Shape = std::variant<Ball, Cylinder, Box, Stroke, Polygon, Airfoil, Import>;

struct Body {
    std::string name;
    Shape shape;
    bool erases = false;  ///< it cuts into the bodies before it, instead of adding solid
    Velocity velocity;    ///< of its surface, which slides while the body stays where it is
    Spin spin;            ///< of a round body's surface, about its centre

    [[nodiscard]] bool slides() const { return velocity != Velocity{} || spin != Spin{}; }
    bool operator==(const Body&) const = default;
};

/// The kernels know these by the same numbers.
enum class Collision { automatic, bgk, trt, mrt, regularized };
constexpr std::array<std::string_view, 5> collisionNames{"auto", "bgk", "trt", "mrt", "regularized"};

enum class Precision { fp32, fp64, fp16 };
constexpr std::array<std::string_view, 3> precisionNames{"fp32", "fp64", "fp16"};

constexpr double usualSmagorinsky = 0.17;

/// How the flow is computed.
struct Method {
    Collision collision = Collision::automatic;
    Precision precision = Precision::fp32;
    double smagorinsky = usualSmagorinsky;  ///< 0 turns the stabilisers off

    [[nodiscard]] bool isStabilised() const { return smagorinsky > 0; }
    /// A model that is asked for by name is the textbook's, unless more is asked for too.
    static double usualSmagorinskyOf(Collision model) { return model == Collision::automatic ? usualSmagorinsky : 0; }
    bool operator==(const Method&) const = default;
};

struct Probe {
    std::string name;
    Point at;
    bool operator==(const Probe&) const = default;
};

/// A line along which the flow is plotted.
struct ProfileLine {
    std::string name;
    Point from;
    Point to;
    bool operator==(const ProfileLine&) const = default;
};

/// A row of nozzles that let out dye.
struct DyeRake {
    Point from;
    Point to;
    int streams = 1;
    bool operator==(const DyeRake&) const = default;
};

/// What the colours of the flow stand for.
enum class Field { speed, vorticity, pressure, dye };
constexpr std::array<std::string_view, 4> fieldNames{"speed", "vorticity", "pressure", "dye"};

/// What is drawn over those colours.
enum class Layer { streamlines, tracers, texture, arrows, forces };
constexpr std::array<std::string_view, 5> layerNames{"streamlines", "tracers", "texture", "arrows", "forces"};
using Layers = std::array<bool, layerNames.size()>;

/// How the window opens a scene.
struct Viewing {
    Field field = Field::speed;
    Layers layers{};
    std::array<std::optional<double>, 3> scales;  ///< the ends of the first three fields' legends, in SI units
    double pace = 6;                              ///< reference lengths that the flow travels in a second on screen

    std::optional<Box> frame;            ///< the part of a 2D flow that fills the window, if not all of it
    std::optional<Formula> startingDye;  ///< from -1, for all of the second dye, to 1, for all of the first
    std::optional<Seconds> dyeLife;      ///< in which dye fades by a factor of e

    std::array<std::optional<Metres>, 3> slices;  ///< where the slice across each axis lies, if it is shown
    std::array<Point, 2> rake;                    ///< the ends of the line that streamlines start from
    bool showsVortices = true;
    double vortexLevel = 1;  ///< Q on their surface, over the square of reference speed / reference length
    bool cutsAway = false;   ///< what lies in front of the slices

    bool operator==(const Viewing&) const = default;
};

struct Lesson;
class Checkpoint;

/// What the user described, in SI units, with the origin at the left, bottom, back corner.
struct Scene {
    std::string title;

    Grid grid;
    Metres cellSize;

    SquareMetresPerSecond viscosity;
    KilogramsPerCubicMetre density{1};
    Acceleration acceleration;

    MetresPerSecond referenceSpeed;
    Metres referenceLength;
    std::optional<SquareMetres> referenceArea;  ///< in 3D; otherwise it is the square of the length
    std::optional<double> latticeSpeed;         ///< cells per step at the reference speed

    PerSide<SideCondition> sides;
    std::optional<VectorFormula> initialVelocity;
    std::optional<Formula> initialPressure;
    std::vector<Body> bodies;
    std::vector<Probe> probes;
    std::vector<ProfileLine> profiles;
    std::vector<DyeRake> dyeRakes;
    Method method;
    Viewing viewing;
    std::shared_ptr<const Lesson> lesson;          ///< null in a plain scene
    std::shared_ptr<const Scene> flat;             ///< the 2D scene that it was drawn out from, if any
    std::shared_ptr<const Checkpoint> checkpoint;  ///< the flow to go on from, if any
    std::vector<std::string> warnings;             ///< from reading the files that it names

    [[nodiscard]] Point size() const { return {glm::dvec3(grid.size()) * cellSize.value}; }
    [[nodiscard]] double reynolds() const { return referenceSpeed.value * referenceLength.value / viscosity.value; }
    [[nodiscard]] SquareMetresPerSecond viscosityAt(double reynoldsNumber) const {
        return {referenceSpeed.value * referenceLength.value / reynoldsNumber};
    }
    /// The time that the flow takes to pass the reference length.
    [[nodiscard]] Seconds referenceTime() const { return {referenceLength.value / referenceSpeed.value}; }
};

}  // namespace flumen
