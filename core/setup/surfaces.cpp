#include "setup/surfaces.hpp"

#include "setup/outline.hpp"

namespace flumen {
namespace {

/// What a link gives its body for each unit that goes into the wall and bounces, and for each unit more that comes
/// back.
struct Exchange {
    LatticeLoad perBounced;
    LatticeLoad perAdded;
};

template <class Visit>
void forEachExchange(const Geometry& geometry, Range planes, Visit visit) {
    std::vector<glm::dvec2> centres;
    for (const Body& body : geometry.bodies()) centres.push_back(geometry.plan().scale.toLattice(centreOf(body)));
    for (int x = planes.first; x < planes.end; ++x) {
        for (const WallLink& link : geometry.linksOf(x)) {
            if (link.body < 0) continue;
            const glm::dvec2 back{kernel::cx(link.q), kernel::cy(link.q)};
            const glm::dvec2 arm = link.wallPoint(x) - centres[link.body];
            const auto withTorque = [&](glm::dvec2 force) {
                return LatticeLoad(force, arm.x * force.y - arm.y * force.x);
            };
            visit(x, link, Exchange{withTorque(-2.0 * back), withTorque(glm::dvec2(link.velocity) - back)});
        }
    }
}

}  // namespace

std::vector<Surface> surfacesOf(const Geometry& geometry) {
    std::vector<Surface> surfaces(geometry.bodies().size());
    forEachExchange(geometry, geometry.plan().grid.rect().x,
                    [&](int x, const WallLink& link, const Exchange& exchange) {
                        Surface& surface = surfaces[link.body];
                        surface.cells = surface.cells.joined({{x, x + 1}, {link.y, link.y + 1}});
                        surface.ofSliding += static_cast<double>(link.interpolation().push) * exchange.perAdded;
                        surface.perExcess += link.weight() * exchange.perBounced;
                    });
    return surfaces;
}

std::vector<std::vector<kernel::LoadTerm>> loadTermsOf(const Geometry& geometry, Range planes) {
    const Grid& grid = geometry.plan().grid;
    std::vector<std::vector<kernel::LoadTerm>> terms(geometry.bodies().size());
    forEachExchange(geometry, grid.rect().x, [&](int x, const WallLink& link, const Exchange& exchange) {
        const auto add = [&](int cellX, int cellY, int q, glm::vec3 factors) {
            if (planes.contains(cellX))
                terms[link.body].push_back({cellX, cellY, q, {factors.x, factors.y, factors.z}});
        };
        const int in = kernel::opposite(link.q);
        const Interpolation weights = link.interpolation();
        const LatticeLoad ofArrived = static_cast<double>(weights.ofArrived) * exchange.perAdded;
        const LatticeLoad ofLeft = static_cast<double>(weights.ofLeft) * exchange.perAdded;
        add(x, link.y, in, exchange.perBounced - ofArrived - ofLeft);
        if (link.fraction == 0.5F) return;
        add(x, link.y, link.q, ofLeft);
        add(wrapped(x + kernel::cx(link.q), grid.nx), wrapped(link.y + kernel::cy(link.q), grid.ny), in, ofArrived);
    });
    return terms;
}

}  // namespace flumen
