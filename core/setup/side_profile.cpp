#include "setup/side_profile.hpp"

namespace flumen {

SideProfile::SideProfile(const Scene& scene, Side side) : m_halves(CellBox::of({})) {
    const SideCondition& condition = scene.sides[side];
    if (!condition.velocity && !condition.pressure) return;
    VectorEvaluator formula(condition.velocity.value_or(VectorFormula{condition.pressure.value_or(Formula{})}));
    const int normal = normalAxis(side);
    const glm::ivec3 size = scene.grid.size();
    for (int axis = 0; axis < scene.grid.dimensions() && !formula.isConstant(); ++axis) {
        if (axis != normal) m_halves[axis].end = 2 * size[axis] + 1;
    }
    m_halves.forEach([&](glm::ivec3 half) {
        // Both ends of a periodic axis are one point, and need one value for mass to be kept.
        for (const int axis : allAxes) {
            if (scene.sides[sideOn(axis, false)].type == SideType::periodic) half[axis] %= 2 * size[axis];
        }
        half[normal] = isUpper(side) ? 2 * size[normal] : 0;
        m_values.push_back(formula({0.5 * glm::dvec3(half) * scene.cellSize.value}));
    });
}

}  // namespace flumen
