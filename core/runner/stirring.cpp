#include "runner/stirring.hpp"

#include <glm/geometric.hpp>

namespace flumen {

void stir(Solver& solver, const Touch& touch) {
    const Plan& plan = solver.plan();
    const int dimensions = plan.grid.dimensions();
    const double radius = std::clamp(plan.scale.toLattice(touch.radius), 3.0, dimensions == 2 ? 64.0 : 10.0);
    glm::dvec3 centre = plan.scale.toLattice(touch.to);
    const glm::dvec3 way = centre - plan.scale.toLattice(touch.from);
    if (dimensions == 2) centre.z = 0.5;
    const glm::ivec3 under = glm::floor(centre);
    if (!plan.grid.box().contains(under)) return;

    constexpr double reach = 2.8;  // radii, beyond which nothing is left of it
    FlowField flow = solver.readFlow(
        CellBox::of(under).grown(static_cast<int>(reach * radius) + 1, dimensions).within(plan.grid.box()));
    if (!flow.at(under).isFluid()) return;
    const double fastest = std::min(2 * plan.topSpeed, 0.12);
    const glm::dvec3 wanted = fastest * way / std::max(glm::length(way), radius / 4);
    const glm::dvec3 push = 0.3 * (wanted - glm::dvec3(flow.at(under).u));
    flow.box().forEach([&](glm::ivec3 cell) {
        const glm::dvec3 arm = (centreOf(cell) - centre) / radius;
        const double squared = glm::dot(arm, arm);
        CellFlow& here = flow.at(cell);
        const glm::dvec3 stirred =
            glm::dvec3(here.u) +
            std::exp(-squared) * (push + 2.0 / (dimensions - 1) * (glm::dot(push, arm) * arm - squared * push));
        const bool changes = here.isFluid() && squared < reach * reach && glm::length(stirred) < 2 * fastest;
        here = changes ? CellFlow::fluid(stirred, here.excess) : CellFlow{};
    });
    solver.writeFlow(std::move(flow));
}

}  // namespace flumen
