#include "tracing/tracers.hpp"

namespace flumen {

glm::vec2 Tracers::anywhere(const Grid& grid) {
    std::uniform_real_distribution<float> part;
    return glm::vec2{part(m_chance), part(m_chance)} * glm::vec2(grid.nx, grid.ny);
}

void Tracers::carry(const Current& current) {
    constexpr int framesOfLife = 600;
    const Grid& grid = current.walls().plan().grid;
    while (m_specks.size() < count) m_specks.emplace_back(anywhere(grid), 0, 0);
    for (glm::vec4& speck : m_specks) {
        // One that leaves comes back in at the far side, which keeps an inlet supplied.
        glm::vec2 place = glm::mod(current.follow(speck, 1), glm::vec2(grid.nx, grid.ny));
        if (current.walls().isSolid(place) || m_chance() % framesOfLife == 0) place = anywhere(grid);
        speck = {place, current.velocityAt(place)};
    }
}

}  // namespace flumen
