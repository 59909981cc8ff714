#pragma once
#include <memory>

#include "lattice/flow_field.hpp"
#include "scene/scene.hpp"

namespace flumen {

/// The method as a textbook gives it: one thread, doubles, whole populations and a search for each link's rule.
/// It is the oracle for the kernels and the baseline for their speed, so it shares with them only the plan and the
/// geometry: not the lattice, the choice of rules or the physics.
class SerialSolver {
public:
    static std::unique_ptr<SerialSolver> of(const Scene& scene);
    SerialSolver() = default;
    SerialSolver(const SerialSolver&) = delete;
    SerialSolver& operator=(const SerialSolver&) = delete;
    virtual ~SerialSolver() = default;

    virtual void advance(int steps) = 0;
    [[nodiscard]] virtual FlowField flow() const = 0;
    /// The momentum that the next step gives to all bodies.
    [[nodiscard]] virtual glm::dvec3 force() const = 0;
};

}  // namespace flumen
