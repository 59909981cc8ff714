#include "tracing/current.hpp"

namespace flumen {

Current::Current(const Walls& walls, const Sampling& samples, const std::vector<CellFlow>& flow, std::int64_t steps)
    : m_walls(walls),
      m_perCell(1.F / static_cast<float>(samples.stride)),
      m_last(samples.columns() - 1, samples.rows() - 1),
      m_rows(samples.rows() + 1),
      m_velocities(static_cast<std::size_t>(samples.columns() + 1) * m_rows) {
    float topSquared = 1e-12F;
    for (int x = 0; x < samples.columns(); ++x) {
        for (int y = 0; y < samples.rows(); ++y) {
            const glm::vec2 velocity = m_velocities[x * m_rows + y] = flow[x * samples.rows() + y].u;
            topSquared = std::max(topSquared, glm::dot(velocity, velocity));
        }
    }
    constexpr float samplesPerStride = 8;
    constexpr float mostStrides = 3;
    const float stepsPerStride = samplesPerStride / m_perCell / std::sqrt(topSquared);
    m_steps = std::min(static_cast<float>(steps), mostStrides * stepsPerStride);
    m_strides = std::max(static_cast<int>(std::ceil(m_steps / stepsPerStride)), 1);
}

}  // namespace flumen
