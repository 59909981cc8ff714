#include "setup/surfaces.hpp"

#include <glm/geometric.hpp>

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
    const VelocitySet& set = VelocitySet::of(geometry.plan().grid);
    std::vector<glm::dvec3> centres;
    for (const Body& body : geometry.bodies()) centres.push_back(geometry.plan().scale.toLattice(centreOf(body.shape)));
    for (int x = planes.first; x < planes.end; ++x) {
        for (const WallLink& link : geometry.linksOf(x)) {
            if (link.body < 0) continue;
            const glm::dvec3 back = set.velocity(link.q);
            glm::dvec3 arm = link.wallPoint(x, set) - centres[link.body];
            if (set.dimensions() == 2) arm.z = 0;
            const auto withTorque = [&](glm::dvec3 force) { return LatticeLoad{force, glm::cross(arm, force)}; };
            visit(link.cell(x), link, Exchange{withTorque(-2.0 * back), withTorque(glm::dvec3(link.velocity) - back)});
        }
    }
}

}  // namespace

std::vector<Surface> surfacesOf(const Geometry& geometry) {
    const Grid& grid = geometry.plan().grid;
    const VelocitySet& set = VelocitySet::of(grid);
    std::vector<Surface> surfaces(geometry.bodies().size());
    forEachExchange(geometry, grid.box().x, [&](glm::ivec3 cell, const WallLink& link, const Exchange& exchange) {
        Surface& surface = surfaces[link.body];
        surface.cells = surface.cells.joined(CellBox::of(cell));
        surface.ofSliding = surface.ofSliding + exchange.perAdded * link.interpolation(set).push;
        surface.perExcess = surface.perExcess + exchange.perBounced * set.weight(link.q);
    });
    return surfaces;
}

std::vector<std::vector<kernel::LoadTerm>> loadTermsOf(const Geometry& geometry, Range planes) {
    const Grid& grid = geometry.plan().grid;
    const VelocitySet& set = VelocitySet::of(grid);
    std::vector<std::vector<kernel::LoadTerm>> terms(geometry.bodies().size());
    forEachExchange(geometry, grid.box().x, [&](glm::ivec3 cell, const WallLink& link, const Exchange& exchange) {
        const auto add = [&](glm::ivec3 at, int q, const LatticeLoad& factors) {
            const glm::vec3 force = factors.force;
            const glm::vec3 torque = factors.torque;
            if (planes.contains(at.x))
                terms[link.body].push_back(
                    {at.x, at.y, at.z, q, {force.x, force.y, force.z, torque.x, torque.y, torque.z}});
        };
        const int in = set.opposite(link.q);
        const kernel::Interpolation weights = link.interpolation(set);
        add(cell, in, exchange.perBounced + exchange.perAdded * (-1.0 * weights.ofArrived - weights.ofLeft));
        if (link.fraction == 0.5F) return;
        add(cell, link.q, exchange.perAdded * weights.ofLeft);
        add(grid.wrap(cell + set.velocity(link.q)), in, exchange.perAdded * weights.ofArrived);
    });
    return terms;
}

}  // namespace flumen
