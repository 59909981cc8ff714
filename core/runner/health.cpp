#include "runner/health.hpp"

#include "output/vector_text.hpp"

namespace flumen {

void checkHealth(const Solver& solver) {
    const std::optional<Ruin>& ruin = solver.ruin();
    if (!ruin) return;
    const int dimensions = solver.plan().grid.dimensions();
    const glm::dvec3 place = solver.plan().scale.point(centreOf(ruin->cell)).value;
    throw Diverged(
        "The flow diverged at step {}, near {} m in cell {}: its density or speed left the "
        "range that the lattice can hold. {}",
        ruin->step, vectorText(place, dimensions, 4), vectorText(ruin->cell, dimensions, 9),
        solver.plan().method.isStabilised() ? "Lower the Reynolds number or reference.lattice_speed, or use more cells."
                                            : "This scene's [solver] has no stabiliser. Use the default collision, a "
                                              "lower Reynolds number or more cells.");
}

void checkSpeed(const Solver& solver, const Survey& survey) {
    if (10 * survey.brakedCells <= survey.fluidCells) return;
    const glm::dvec3 limit = solver.plan().scale.velocity({solver.plan().speedLimit(), 0, 0}).value;
    throw Diverged(
        "The flow outran the lattice by step {}: over a tenth of it is held at {:.3g} m/s. Set reference.speed "
        "to the speed that the flow really has.",
        solver.step(), limit.x);
}

}  // namespace flumen
