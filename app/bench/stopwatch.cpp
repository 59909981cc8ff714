#include "bench/stopwatch.hpp"

#include <cmath>

#include "serial/serial_solver.hpp"

namespace flumen {

Speed timeSteps(Simulation& simulation, WallTime length) {
    std::optional<Speed> speed;
    simulation.guarded([&] {
        simulation.adoptTeam();
        simulation.takeRecentSpeed();
        for (const Clock::time_point start = Clock::now(); !speed;) {
            simulation.advance(mostStepsPerBatch, longBatch);
            if (since(start) >= length) speed = simulation.takeRecentSpeed();
        }
    });
    for (const Notice& notice : simulation.takeNotices()) throw Error("{} The benchmark has no result.", notice.text);
    return speed.value_or(Speed{});
}

Speed timeScene(Machine& machine, const Scene& scene, const Team& team) {
    Simulation simulation(machine, scene, team);
    timeSteps(simulation, WallTime(team.members.size() > 1 ? 1.5 : 0.3));
    return timeSteps(simulation, WallTime(1.5));
}

double timeSerialSolver(Scene scene) {
    constexpr double mostCells = 1 << 20;
    const int coarsening = static_cast<int>(
        std::ceil(std::pow(static_cast<double>(scene.grid.cells()) / mostCells, 1.0 / scene.grid.dimensions())));
    scene.grid = scene.grid.scaled(1.0 / coarsening);
    scene.cellSize.value *= coarsening;
    const auto solver = SerialSolver::of(scene);
    int steps = 0;
    const Clock::time_point start = Clock::now();
    for (; since(start) < WallTime(0.4); ++steps) solver->advance(1);
    return static_cast<double>(scene.grid.cells()) * steps / since(start).count() / 1e6;
}

}  // namespace flumen
