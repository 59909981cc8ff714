#pragma once
#include <array>
#include <vector>

#include "lattice/flow_field.hpp"
#include "serial/serial_collision.hpp"
#include "setup/geometry.hpp"
#include "setup/side_history.hpp"

namespace flumen {

/// The method as a textbook gives it: one thread, doubles, whole populations and a search for each link's rule.
/// It is the oracle for the kernels and the baseline for their speed, so it shares with them only the plan and the
/// geometry: not the lattice, the choice of rules or the physics.
class SerialSolver {
public:
    SerialSolver(const Scene& scene, Plan plan);
    SerialSolver(const SerialSolver&) = delete;
    SerialSolver& operator=(const SerialSolver&) = delete;

    void advance(int steps);
    [[nodiscard]] FlowField flow() const;
    /// The momentum that the next step gives to all bodies.
    [[nodiscard]] glm::dvec2 force() const;

private:
    using Populations = serial::Populations;
    struct Arrival {
        double value = 0;
        std::optional<Side> owner;  ///< the side whose rule it follows
    };

    [[nodiscard]] bool isSolid(glm::ivec2 cell) const;
    [[nodiscard]] const Populations& at(glm::ivec2 cell) const;
    [[nodiscard]] Arrival arrival(glm::ivec2 cell, int direction) const;
    [[nodiscard]] Populations gatherAtBoundary(glm::ivec2 cell) const;
    void interpolateWalls(glm::ivec2 cell, Populations& f) const;
    void applySliding(Side side, glm::ivec2 cell, const std::vector<int>& owned, Populations& f) const;
    void applyOutlet(Side side, const std::vector<int>& owned, Populations& f) const;
    void applyPressure(Side side, glm::ivec2 cell, const std::vector<int>& owned, Populations& f) const;

    Plan m_plan;
    Geometry m_geometry;
    const SolidMask& m_mask = m_geometry.mask();
    SideHistory m_history;
    serial::Collider m_collider;
    std::int64_t m_step = 0;
    kernel::StepValues m_values{};
    std::vector<bool> m_plain;  ///< fluid with eight fluid neighbours inside the box
    std::vector<Populations> m_now;
    std::vector<Populations> m_next;
};

}  // namespace flumen
