#pragma once
#include <array>
#include <vector>

#include "lattice/flow_field.hpp"
#include "setup/plan.hpp"
#include "setup/solid_mask.hpp"

namespace flumen {

/// The method as a textbook gives it: one thread, doubles, whole populations and a search for each link's rule.
/// It is the oracle for the kernels and the baseline for their speed, so it shares no code with them: not the
/// lattice, the cell words or the physics.
class SerialSolver {
public:
    SerialSolver(const Scene& scene, Plan plan);

    void advance(int steps);
    [[nodiscard]] FlowField flow() const;

private:
    using Populations = std::array<double, 9>;
    struct Arrival {
        double value = 0;
        std::optional<Side> owner;  ///< the side whose rule it follows
    };

    [[nodiscard]] bool isSolid(glm::ivec2 cell) const;
    [[nodiscard]] const Populations& at(glm::ivec2 cell) const;
    [[nodiscard]] glm::dvec2 sideVelocity(Side side, glm::dvec2 point) const;
    [[nodiscard]] Arrival arrival(glm::ivec2 cell, int direction) const;
    [[nodiscard]] Populations gatherAtBoundary(glm::ivec2 cell) const;
    void collide(Populations& f) const;

    Plan m_plan;
    SolidMask m_mask;
    SideHistory m_history;
    double m_omega;
    std::int64_t m_step = 0;
    PerSide<float> m_scales{};
    std::vector<bool> m_plain;  ///< fluid with eight fluid neighbours inside the box
    std::vector<Populations> m_now;
    std::vector<Populations> m_next;
};

}  // namespace flumen
