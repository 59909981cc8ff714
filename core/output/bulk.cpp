#include "output/bulk.hpp"

#include <cmath>
#include <glm/geometric.hpp>

namespace flumen {

Bulk bulkOf(const Plan& plan, const Survey& survey) {
    Bulk bulk{static_cast<double>(survey.fluidCells) / static_cast<double>(plan.grid.cells()),
              {std::pow(plan.scale.velocity({1, 0, 0}).value.x, 2) * survey.meanSpeedSquared / 2}};
    const bool isPushedRound = plan.force != glm::dvec3(0) && std::ranges::all_of(allAxes, [&](int axis) {
                                   return plan.force[axis] == 0 || plan.isPeriodic(axis);
                               });
    const bool isHeldBack = bulk.porosity < 1 || plan.has(SideRule::stillWall);
    const bool hasOtherDrive = plan.isDragged || std::ranges::any_of(plan.sides, isOpen, &SidePlan::rule);
    if (isPushedRound && isHeldBack && !hasOtherDrive) {
        // The speed is averaged over solid and fluid alike.
        const double inCells = plan.viscosity * bulk.porosity * glm::dot(survey.meanVelocity, plan.force) /
                               glm::dot(plan.force, plan.force);
        bulk.permeability = {inCells * std::pow(plan.scale.cell.value, 2)};
    }
    return bulk;
}

}  // namespace flumen
