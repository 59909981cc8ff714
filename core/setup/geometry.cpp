#include "setup/geometry.hpp"

#include "kernels/contract.h"

namespace flumen {

Geometry::Geometry(const Plan& plan, std::vector<Body> bodies)
    : m_plan(plan),
      m_bodies(std::move(bodies)),
      m_imprints(plan.grid.box(), plan.scale, Imprint::Links::all),
      m_mask(plan.grid.box(), m_bodies, m_imprints),
      m_links(plan.grid.nx) {
    findLinks(plan.grid.box().x);
}

void Geometry::findLinks(Range planes) {
    planes = planes.within(m_plan.grid.box().x);
    if (!planes.empty())
        std::ranges::move(findWallLinks(m_plan, m_mask, m_bodies, m_imprints, planes), m_links.begin() + planes.first);
}

void Geometry::setBodies(std::vector<Body> bodies, const CellBox& changed) {
    m_bodies = std::move(bodies);
    m_imprints.keepOnly(m_bodies);
    if (changed.empty()) return;
    m_mask.paste(SolidMask(changed, m_bodies, m_imprints));
    findLinks(changed.x.grown(1));
    if (!m_plan.isPeriodic(0)) return;
    for (const int period : {-m_plan.grid.nx, m_plan.grid.nx}) findLinks(changed.x.grown(1).shifted(period));
}

std::span<const WallLink> Geometry::linksOf(int plane) const {
    const int x = wrapped(plane, m_plan.grid.nx);
    return x == plane || m_plan.isPeriodic(0) ? m_links[x] : std::span<const WallLink>();
}

std::vector<CellWord> Geometry::words(const CellBox& box, PlaneLayout layout) const {
    std::vector<CellWord> words = cellWords(m_plan, m_mask, box, layout);
    for (int x = box.x.first; x < box.x.end; ++x) {
        for (const WallLink& link : linksOf(x)) {
            if (link.isPlain() || !box.contains(link.cell(x))) continue;
            words[static_cast<std::size_t>(x - box.x.first) * layout.pitch +
                  layout.spotOf(link.y - box.y.first, link.z - box.z.first)] |= kernel::CURVED_BIT;
        }
    }
    return words;
}

}  // namespace flumen
