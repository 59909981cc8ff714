#pragma once
#include "balance/team.hpp"
#include "scene/draft.hpp"
#include "scene/lesson.hpp"

namespace flumen {

/// All that a lesson's control may change.
struct Choices {
    Draft draft;
    Team team;
    Treatment treatment;
};

/// The scene's lesson's, or else the Reynolds number over the range that its time step can follow.
Control controlOf(const Scene& scene, const Scale& scale);

/// None where it names a body that is gone, or a share that is automatic.
std::optional<double> settingOf(const Control& control, const Scene& scene, const Choices& choices);
/// The nearest value that the control can take.
double nearestSetting(const Control& control, double value);
void turn(const Control& control, double value, const Scene& scene, Choices& choices);

/// Whether the bodies differ from the scene's by more than its control can do.
bool isRedrawn(const Scene& scene, const Draft& draft);

/// The team that a lesson about computing asks for. It has the user's devices where there are enough, and otherwise
/// their first one, throttled to pass for several.
Team teamFor(const LessonTeam& wanted, const Team& users);

}  // namespace flumen
