#pragma once
#include "solver/solver.hpp"

namespace flumen {

/// Tells when a flow has stopped changing, by comparing it with how it was one reference time ago.
class SteadinessWatch {
public:
    explicit SteadinessWatch(Solver& solver);

    /// The steps to take between two calls of measureChange().
    [[nodiscard]] std::int64_t interval() const { return m_interval; }
    /// The change under which the flow is steady.
    [[nodiscard]] double tolerance() const { return m_tolerance; }
    /// The most that any cell's velocity has changed since the last call, as a part of the reference speed.
    double measureChange(Solver& solver);

private:
    std::int64_t m_interval;
    double m_tolerance = 1e-5;
    std::vector<glm::vec3> m_velocities;
};

}  // namespace flumen
