#pragma once
#include <glm/vec4.hpp>
#include <random>

#include "tracing/current.hpp"

namespace flumen {

/// Specks that drift with a 2D flow. A few are put down afresh at each frame, so that no part of the flow runs out.
class Tracers {
public:
    static constexpr int count = 2048;

    void carry(const Current& current);
    /// The place of each in cells, and its velocity.
    [[nodiscard]] const std::vector<glm::vec4>& specks() const { return m_specks; }

private:
    glm::vec2 anywhere(const Grid& grid);

    std::vector<glm::vec4> m_specks;
    std::minstd_rand m_chance;
};

}  // namespace flumen
