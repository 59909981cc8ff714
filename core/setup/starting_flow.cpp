#include "setup/starting_flow.hpp"

#include <queue>

namespace flumen {

FlowField initialFlow(const Scene& scene, const Plan& plan, const SolidMask& mask, const CellRect& rect) {
    const Scale& scale = plan.scale;
    const double datum = scene.initialPressure ? plan.datum.value : 0;
    const VectorFormula velocity = scene.initialVelocity.value_or(VectorFormula{});
    Evaluator ux(velocity[0]);
    Evaluator uy(velocity[1]);
    Evaluator pressure(scene.initialPressure.value_or(Formula{}));

    FlowField flow(rect);
    for (int x = rect.x.first; x < rect.x.end; ++x) {
        for (int y = rect.y.first; y < rect.y.end; ++y) {
            if (mask.isSolid(x, y)) continue;
            const Point centre = scale.point({x + 0.5, y + 0.5});
            const glm::vec2 u = scale.toLattice(Velocity{{ux(centre), uy(centre)}});
            flow.at(x, y) = {u.x, u.y, static_cast<float>(scale.toExcessDensity({pressure(centre) - datum})), 1};
        }
    }
    return flow;
}

FlowField flowForFreedCells(const FlowField& before, const SolidMask& mask) {
    const CellRect& rect = before.rect();
    FlowField freed(rect);
    std::queue<std::pair<glm::ivec2, float>> front;
    const auto spread = [&](glm::ivec2 from, float excess) {
        for (const glm::ivec2 step : {glm::ivec2{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
            const glm::ivec2 to = from + step;
            if (!rect.contains(to.x, to.y) || mask.isSolid(to.x, to.y)) continue;
            if (before.at(to.x, to.y).isFluid() || freed.at(to.x, to.y).isFluid()) continue;
            freed.at(to.x, to.y) = {0, 0, excess, 1};
            front.emplace(to, excess);
        }
    };
    for (int x = rect.x.first; x < rect.x.end; ++x) {
        for (int y = rect.y.first; y < rect.y.end; ++y) {
            if (before.at(x, y).isFluid()) spread({x, y}, before.at(x, y).excess);
        }
    }
    for (; !front.empty(); front.pop()) spread(front.front().first, front.front().second);

    // A hollow made inside a body has no fluid to take after.
    for (int x = rect.x.first; x < rect.x.end; ++x) {
        for (int y = rect.y.first; y < rect.y.end; ++y) {
            if (!before.at(x, y).isFluid() && !mask.isSolid(x, y)) freed.at(x, y).fluid = 1;
        }
    }
    return freed;
}

}  // namespace flumen
