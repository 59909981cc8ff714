#include "setup/resampling.hpp"

#include <glm/common.hpp>
#include <glm/vec4.hpp>

namespace flumen {

FlowField resampled(const FlowField& flow, const Plan& from, const Plan& to) {
    const glm::dvec3 stretch = glm::dvec3(from.grid.size()) / glm::dvec3(to.grid.size());
    const CellBox corners = Grid{2, 2, from.grid.dimensions() - 1}.box();
    FlowField result(to.grid.box());
    result.box().forEach([&](glm::ivec3 cell) {
        const glm::dvec3 place =
            glm::clamp(centreOf(cell) * stretch - 0.5, glm::dvec3(0), glm::dvec3(from.grid.size() - 1));
        glm::dvec4 sum{};
        double weights = 1e-12;  // with no fluid near, the cell is at rest
        corners.shifted(place).forEach([&](glm::ivec3 corner) {
            if (!flow.box().contains(corner) || !flow.at(corner).isFluid()) return;
            const glm::dvec3 nearness = 1.0 - glm::abs(glm::dvec3(corner) - place);
            const double weight = nearness.x * nearness.y * nearness.z;
            sum += weight * glm::dvec4(flow.at(corner).u, flow.at(corner).excess);
            weights += weight;
        });
        result.at(cell) = CellFlow::fluid(to.scale.toLattice(from.scale.velocity(glm::dvec3(sum) / weights)),
                                          to.scale.toExcessDensity(from.scale.pressure(sum.w / weights)));
    });
    return result;
}

}  // namespace flumen
