#pragma once
#include "scene/scene.hpp"

namespace flumen {

enum class Measure {
    drag,
    lift,
    torque,
    peakDrag,
    peakLift,
    strouhal,
    pressureDrop,
    permeability,
    velocityError,
    profile,
    separation,
    reattachment,
    peakDissipation
};

/// Whether a check is made on each run, or on how a measure changes over them.
enum class Across { none, order, spread };

/// A published profile of one component of the velocity, along the line on which its own coordinate is `at`. In 3D
/// the line lies half-way through the depth.
struct Profile {
    int component = 0;
    Metres at;
    std::vector<double> places;  ///< m
    std::vector<double> values;  ///< m/s
};

struct Check {
    std::string name;
    Measure measure = Measure::drag;
    Across across = Across::none;
    std::vector<std::string> runs;  ///< those that it applies to; all if empty

    std::optional<double> published;
    /// On the error as a part of `published`, or else on the value itself. For an order it is the least.
    std::optional<double> bound;

    VectorFormula exact;  ///< for a velocity error
    Profile profile;
    Side wall = bottomSide;  ///< for a separation or a reattachment
};

struct CaseRun {
    std::string name;
    Scene scene;
    Seconds time;
    bool untilSteady = false;  ///< in which case `time` is the longest that it may take
    bool isQuick = false;
    bool isLarge = false;  ///< too much so for a CPU, unless it is asked for
};

/// A scene file with a [validation] table; see docs/validation.md.
struct ValidationCase {
    std::string name;
    std::string source;
    std::vector<CaseRun> runs;
    std::vector<Check> checks;
};

/// The names of the cases that travel inside the program.
std::vector<std::string> validationCases();

/// Opens a file or, where there is no such file, the built-in case of that name.
ValidationCase loadCase(const std::string& fileOrName, const std::vector<std::string>& settings = {});

}  // namespace flumen
