#pragma once
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "lattice/flow_field.hpp"
#include "tracing/walls.hpp"

namespace flumen {

/// A 2D flow held still for the length of a frame, to carry things with. Places are in cells.
class Current {
public:
    /// `flow` has the values of `samples`, which cover the grid. It keeps `walls` by reference.
    Current(const Walls& walls, const Sampling& samples, const std::vector<CellFlow>& flow, std::int64_t steps);

    [[nodiscard]] const Walls& walls() const { return m_walls; }
    /// Those that it was given, or fewer where the flow would change too much in them.
    [[nodiscard]] float steps() const { return m_steps; }

    [[nodiscard]] glm::vec2 velocityAt(glm::vec2 place) const {
        const glm::vec2 at = glm::clamp((place - 0.5F) * m_perCell, glm::vec2(0), m_last);
        const glm::ivec2 corner = at;
        const glm::vec2 part = at - glm::vec2(corner);
        const glm::vec2* low = &m_velocities[corner.x * m_rows + corner.y];
        return glm::mix(glm::mix(low[0], low[1], part.y), glm::mix(low[m_rows], low[m_rows + 1], part.y), part.x);
    }

    /// Where the fluid at `place` goes to or, if `direction` is -1, comes from. It never passes a wall, but may leave
    /// the box.
    [[nodiscard]] glm::vec2 follow(glm::vec2 place, float direction) const {
        const float stride = direction * m_steps / static_cast<float>(m_strides);
        for (int i = 0; i < m_strides; ++i) {
            const glm::vec2 way = stride * velocityAt(place + stride / 2 * velocityAt(place));
            const bool needsCare = m_walls.mayBeWithin(place, std::max(std::abs(way.x), std::abs(way.y)));
            place += (needsCare ? m_walls.clearPart(place, place + way) : 1) * way;
        }
        return place;
    }

private:
    const Walls& m_walls;
    float m_perCell;
    glm::vec2 m_last;
    int m_rows;
    std::vector<glm::vec2> m_velocities;  ///< with a spare row and column, for a place on the last
    float m_steps = 0;
    int m_strides = 1;
};

}  // namespace flumen
