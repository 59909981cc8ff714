#pragma once
#include <glm/vec2.hpp>

#include "scene/expression.hpp"
#include "scene/scene.hpp"

namespace flumen {

enum class ControlKind { reynolds, viscosity, acceleration, spin, angle, opening, share, haloDepth, buffers, cells };
constexpr std::array<std::string_view, 10> controlNames{"Re",  "nu",    "g",     "spin",    "angle",
                                                        "gap", "share", "depth", "buffers", "cells"};

/// The one thing that a lesson lets the class change. Formulas know its value by its kind's name.
struct Control {
    ControlKind kind = ControlKind::reynolds;
    std::string label = "Re";
    std::string unit;
    double lowest = 0;
    double highest = 0;
    std::vector<double> stops;        ///< that the slider snaps to and the arrow keys step through, rising
    std::vector<std::string> bodies;  ///< that it turns or moves

    [[nodiscard]] std::string name() const { return std::string(controlNames[static_cast<int>(kind)]); }
    [[nodiscard]] std::string labelWithUnit() const { return unit.empty() ? label : label + " (" + unit + ")"; }
    [[nodiscard]] bool isLogarithmic() const {
        return lowest > 0 && highest >= 8 * lowest && kind != ControlKind::share;
    }
    /// Whether it changes how the flow is computed, and not the flow.
    [[nodiscard]] bool isOfComputing() const { return kind >= ControlKind::share; }
};

/// What a lesson measures, and what it should come to.
struct LessonNumber {
    std::string name;
    std::string unit;
    Expression measured;
    Expression theory;
    std::string formula;  ///< the theory and its source, for the eye
    /// The least and the greatest error that count as agreement, as parts of the theory.
    std::pair<double, double> bound;
    std::array<std::string, 2> remarks;  ///< on an error below the bound, and on one above it
    /// For which it must hold still, in seconds of the flow, or of the clock in a lesson about computing.
    double settling = 0;
    /// If given, the number is the slope of `measured` between these two times.
    std::optional<std::pair<Seconds, Seconds>> slope;
    /// Quantities that are measured while the control is as the lesson opened it, and then held.
    std::map<std::string, Expression> calibration;
};

/// Published values, to plot as dots.
struct PublishedPoints {
    Expression when;
    std::vector<glm::dvec2> points;
};

struct LessonPlot {
    /// Along x or y, the scene's first profile line is followed.
    enum class Against { control, time, x, y };

    Against against = Against::control;
    std::string label;
    Expression measured;
    Expression theory;
    std::vector<PublishedPoints> published;
};

/// How a lesson about computing divides the grid.
struct LessonTeam {
    std::vector<double> shares;     ///< one for each slab
    std::vector<double> throttles;  ///< where one device stands in for several
    std::optional<int> stepsPerPass;
    std::optional<int> haloDepth;
    bool halosThroughHost = false;
};

/// What a scene needs to be taught from; see docs/lessons.md.
struct Lesson {
    int place = 0;  ///< in the gallery
    std::string text;
    Control control;
    LessonNumber number;
    LessonPlot plot;
    std::optional<std::array<Expression, 2>> marker;  ///< a point of the flow to flag
    std::optional<LessonTeam> team;

    Seconds development;            ///< the time that it opens at
    std::optional<Seconds> repeat;  ///< the time at which a lesson about a start begins again
    std::vector<int> coarserCells;  ///< along x, for slow devices, finest first

    Seconds checkTime;                   ///< before which its number is not judged
    std::optional<double> checkSetting;  ///< of the control, at which it is judged
    bool isAsWritten = true;             ///< no --set has changed its scene
    std::string source;                  ///< its table, as TOML

    /// What its plot is against, with the unit.
    [[nodiscard]] std::string abscissa() const {
        const std::array<std::string, 4> names{control.labelWithUnit(), "t (s)", "x (m)", "y (m)"};
        return names[static_cast<int>(plot.against)];
    }
    [[nodiscard]] bool uses(std::string_view quantity) const {
        const auto inCalibration = [&](const auto& entry) { return entry.second.uses(quantity); };
        return number.measured.uses(quantity) || number.theory.uses(quantity) || plot.measured.uses(quantity) ||
               plot.theory.uses(quantity) || std::ranges::any_of(number.calibration, inCalibration) ||
               (marker && ((*marker)[0].uses(quantity) || (*marker)[1].uses(quantity)));
    }
};

}  // namespace flumen
