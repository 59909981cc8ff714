#pragma once
#include <glm/common.hpp>
#include <span>

#include "scene/scene.hpp"

namespace flumen {

/// A vector at every half cell over a side of the box, its rim included. It is empty where the side has none.
class SideProfile {
public:
    SideProfile() = default;
    /// The side's velocity or, as the x part, its pressure, in SI units.
    SideProfile(const Scene& scene, Side side);

    [[nodiscard]] bool isUniform() const { return m_values.size() == 1; }
    [[nodiscard]] std::span<const glm::dvec3> values() const { return m_values; }
    /// `point` is in cells. How far it lies from the side does not matter.
    [[nodiscard]] glm::dvec3 at(glm::dvec3 point) const {
        return m_values[m_halves.indexOf(glm::min(glm::ivec3(2.0 * point), m_halves.size() - 1))];
    }

    template <class Convert>
    void convert(Convert change) {
        std::ranges::transform(m_values, m_values.begin(), change);
    }

private:
    CellBox m_halves;
    std::vector<glm::dvec3> m_values;
};

}  // namespace flumen
