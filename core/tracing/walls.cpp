#include "tracing/walls.hpp"

#include <glm/common.hpp>
#include <queue>

namespace flumen {

Walls::Walls(const Geometry& geometry)
    : m_geometry(geometry),
      m_blockSize(std::max(static_cast<int>(std::sqrt(plan().grid.cells()) / 150), 2)),
      m_blocks(divideUp(plan().grid.nx, m_blockSize), divideUp(plan().grid.ny, m_blockSize)) {
    constexpr int far = 1 << 20;
    const Grid blocks{m_blocks.x, m_blocks.y};
    m_blocksAway.assign(blocks.cells(), far);
    std::queue<glm::ivec3> front;
    blocks.box().forEach([&](glm::ivec3 block) {
        if (!geometry.mask().anySolid(Grid{m_blockSize, m_blockSize}.box().shifted(m_blockSize * block))) return;
        m_blocksAway[blocks.box().indexOf(block)] = 0;
        front.push(block);
    });
    for (; !front.empty(); front.pop()) {
        const int next = m_blocksAway[blocks.box().indexOf(front.front())] + 1;
        CellBox::of(front.front()).grown(1, 2).forEach([&](glm::ivec3 block) {
            // Taking every side for periodic only errs towards care.
            if (int& away = m_blocksAway[blocks.box().indexOf(blocks.wrap(block))]; away == far) {
                away = next;
                front.push(blocks.wrap(block));
            }
        });
    }
}

bool Walls::isSolid(glm::ivec2 cell) const {
    const glm::ivec3 size = plan().grid.size();
    for (const int axis : {0, 1}) {
        if (cell[axis] < 0 || cell[axis] >= size[axis])
            cell[axis] =
                plan().isPeriodic(axis) ? wrapped(cell[axis], size[axis]) : std::clamp(cell[axis], 0, size[axis] - 1);
    }
    return m_geometry.mask().isSolid({cell, 0});
}

bool Walls::mayBeWithin(glm::vec2 place, float reach) const {
    const glm::ivec2 block =
        glm::clamp(glm::ivec2(place / static_cast<float>(m_blockSize)), glm::ivec2(0), m_blocks - 1);
    // Two fewer, since both may lie at the edge of their blocks, and the last block may be a thin one.
    return static_cast<float>((m_blocksAway[block.x * m_blocks.y + block.y] - 2) * m_blockSize) <= reach;
}

float Walls::clearPart(glm::vec2 from, glm::vec2 to) const {
    // From face to face, as Amanatides and Woo (1987) walk a grid.
    const glm::vec2 way = to - from;
    const glm::ivec2 step = glm::sign(way);
    glm::ivec2 cell = glm::floor(from);
    for (float reached = 0; !isSolid(cell);) {
        const auto nextFace = [&](int axis) {
            return step[axis] == 0
                       ? 2
                       : (static_cast<float>(cell[axis] + std::max(step[axis], 0)) - from[axis]) / way[axis];
        };
        const int axis = nextFace(0) < nextFace(1) ? 0 : 1;
        reached = nextFace(axis);
        if (!(reached <= 1)) return 1;
        cell[axis] += step[axis];
        if (isSolid(cell)) return 0.9F * reached;
    }
    return 0;
}

}  // namespace flumen
