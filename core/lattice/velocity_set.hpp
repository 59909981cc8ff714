#pragma once
#include "kernels/contract.h"
#include "lattice/grid.hpp"

namespace flumen {

/// D2Q9 or D3Q19, with the directions in the kernels' order.
class VelocitySet {
public:
    static const VelocitySet& of(const Grid& grid) {
        static const std::array both{VelocitySet(2), VelocitySet(3)};
        return both[grid.dimensions() - 2];
    }

    [[nodiscard]] int dimensions() const { return m_dimensions; }
    [[nodiscard]] int size() const { return kernel::directionsIn(m_dimensions); }
    /// How many directions cross a plane one way.
    [[nodiscard]] int crossing() const { return kernel::crossingIn(m_dimensions); }
    [[nodiscard]] int rest() const { return size() / 2; }
    [[nodiscard]] int opposite(int q) const { return size() - 1 - q; }
    [[nodiscard]] glm::ivec3 velocity(int q) const { return m_velocities[q]; }
    [[nodiscard]] double weight(int q) const { return m_weights[q]; }

private:
    explicit VelocitySet(int dimensions) : m_dimensions(dimensions) {
        for (int q = 0; q < size(); ++q) {
            for (const int axis : allAxes) m_velocities[q][axis] = kernel::velocityIn(dimensions, q, axis);
            m_weights[q] = kernel::weight36thsIn(dimensions, q) / 36.0;
        }
    }

    int m_dimensions;
    std::array<glm::ivec3, kernel::directionsIn(3)> m_velocities{};
    std::array<double, kernel::directionsIn(3)> m_weights{};
};

}  // namespace flumen
