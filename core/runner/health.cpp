#include "runner/health.hpp"

#include <cmath>

namespace flumen {
namespace {

constexpr double lowestDensity = 0.5;
constexpr double highestDensity = 2;

std::string adviceFor(const Plan& plan, const Survey& survey) {
    if (plan.has(SideRule::inlet) && survey.notFinite == 0 && survey.meanExcess > 0.1) {
        return "Fluid comes in faster than it can leave. Open a wider way to an outlet, or slow the inlet.";
    }
    return "The flow is too fast or too thin for this grid. Lower the Reynolds number, use more cells, or lower "
           "reference.lattice_speed.";
}

}  // namespace

Survey checkHealth(Solver& solver, bool withChecksum) {
    const Survey survey = solver.survey(withChecksum);
    std::string symptom;
    if (survey.notFinite > 0) {
        symptom = "its values are no longer finite";
    } else if (survey.lowestDensity < lowestDensity || survey.highestDensity > highestDensity) {
        symptom =
            fmt::format("its lattice density runs from {:.3g} to {:.3g}", survey.lowestDensity, survey.highestDensity);
    } else if (survey.topSpeed > std::sqrt(soundSpeedSquared)) {
        symptom = "it has passed the lattice's speed of sound";
    } else {
        return survey;
    }
    throw Diverged("The flow diverged by step {}: {}. {}", solver.step(), symptom, adviceFor(solver.plan(), survey));
}

}  // namespace flumen
