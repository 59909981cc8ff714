#include "setup/starting_flow.hpp"

#include <queue>
#include "setup/gaps.hpp"

namespace flumen {

FlowField initialFlow(const Scene& scene, const Plan& plan, const SolidMask& mask, const CellBox& box) {
    const Scale& scale = plan.scale;
    const double datum = scene.initialPressure ? plan.datum.value : 0;
    VectorEvaluator velocity(scene.initialVelocity.value_or(VectorFormula{}));
    Evaluator pressure(scene.initialPressure.value_or(Formula{}));

    FlowField flow(box);
    box.forEach([&](glm::ivec3 cell) {
        if (mask.isSolid(cell)) return;
        const Point centre = scale.point(centreOf(cell));
        flow.at(cell) = CellFlow::fluid(scale.toLattice(Velocity{velocity(centre)}),
                                        scale.toExcessDensity({pressure(centre) - datum}));
    });
    if (!scene.bodies.empty()) stillNarrowGaps(plan, mask, flow, flow);
    return flow;
}

void stillNarrowGaps(const Plan& plan, const SolidMask& mask, const FlowField& before, FlowField& changes) {
    constexpr float slight = 1e-4F;  // of the reference speed; so a gap that was stilled is left alone
    before.box().forEach([&](glm::ivec3 cell) {
        if (mask.isSolid(cell)) return;
        CellFlow flow = before.at(cell);
        for (int axis = 0; axis < plan.grid.dimensions(); ++axis) {
            if (std::abs(flow.u[axis]) < slight * plan.referenceSpeed || !isWall(plan, mask, cell + unitAlong(axis)) ||
                !isWall(plan, mask, cell - unitAlong(axis)))
                continue;
            flow.u[axis] = 0;
            changes.at(cell) = flow;
        }
    });
}

FlowField flowForFreedCells(const FlowField& before, const SolidMask& mask) {
    const CellBox& box = before.box();
    FlowField freed(box);
    std::queue<glm::ivec3> front;
    const auto isFreed = [&](glm::ivec3 cell) { return !before.at(cell).isFluid() && !mask.isSolid(cell); };
    const auto takeAfter = [&](glm::ivec3 cell, const CellFlow& neighbour) {
        if (!neighbour.isFluid() || freed.at(cell).isFluid()) return;
        freed.at(cell) = CellFlow::fluid({}, neighbour.excess);
        front.push(cell);
    };
    box.forEach([&](glm::ivec3 cell) {
        if (!isFreed(cell)) return;
        for (const glm::ivec3 step : allFaceSteps) {
            if (box.contains(cell + step)) takeAfter(cell, before.at(cell + step));
        }
    });
    for (; !front.empty(); front.pop()) {
        for (const glm::ivec3 step : allFaceSteps) {
            const glm::ivec3 next = front.front() + step;
            if (box.contains(next) && isFreed(next)) takeAfter(next, freed.at(front.front()));
        }
    }

    // A hollow made inside a body has no fluid to take after.
    box.forEach([&](glm::ivec3 cell) {
        if (isFreed(cell) && !freed.at(cell).isFluid()) freed.at(cell) = CellFlow::fluid({}, 0);
    });
    return freed;
}

}  // namespace flumen
