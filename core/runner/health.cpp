#include "runner/health.hpp"

namespace flumen {

void checkHealth(const Solver& solver) {
    const std::optional<Ruin>& ruin = solver.ruin();
    if (!ruin) return;
    const glm::dvec2 place = solver.plan().scale.point(glm::dvec2(ruin->cell) + 0.5).value;
    throw Diverged(
        "The flow diverged at step {}, near ({:.4g}, {:.4g}) m in cell ({}, {}): its density or speed left the "
        "range that the lattice can hold. {}",
        ruin->step, place.x, place.y, ruin->cell.x, ruin->cell.y,
        solver.plan().method.isStabilised() ? "Lower the Reynolds number or reference.lattice_speed, or use more cells."
                                            : "This scene's [solver] has no stabiliser. Use the default collision, a "
                                              "lower Reynolds number or more cells.");
}

void checkSpeed(const Solver& solver, const Survey& survey) {
    if (10 * survey.brakedCells <= survey.fluidCells) return;
    const glm::dvec2 limit = solver.plan().scale.velocity({solver.plan().speedLimit(), 0}).value;
    throw Diverged(
        "The flow outran the lattice by step {}: over a tenth of it is held at {:.3g} m/s. Set reference.speed "
        "to the speed that the flow really has.",
        solver.step(), limit.x);
}

}  // namespace flumen
