#include "setup/geometry.hpp"

#include "kernels/contract.h"

namespace flumen {

Geometry::Geometry(const Plan& plan, std::vector<Body> bodies)
    : m_plan(plan), m_bodies(std::move(bodies)), m_mask(plan.grid.rect(), m_bodies, plan.scale), m_links(plan.grid.nx) {
    findLinks(plan.grid.rect().x);
}

void Geometry::findLinks(Range planes) {
    planes = planes.within(m_plan.grid.rect().x);
    if (!planes.empty())
        std::ranges::move(findWallLinks(m_plan, m_mask, m_bodies, planes), m_links.begin() + planes.first);
}

void Geometry::setBodies(std::vector<Body> bodies, const CellRect& changed) {
    m_bodies = std::move(bodies);
    if (changed.empty()) return;
    m_mask.paste(SolidMask(changed, m_bodies, m_plan.scale));
    findLinks(changed.x.grown(1));
    if (!m_plan.isPeriodic(0)) return;
    for (const int period : {-m_plan.grid.nx, m_plan.grid.nx}) findLinks(changed.x.grown(1).shifted(period));
}

std::span<const WallLink> Geometry::linksOf(int plane) const {
    const int x = wrapped(plane, m_plan.grid.nx);
    return x == plane || m_plan.isPeriodic(0) ? m_links[x] : std::span<const WallLink>();
}

std::vector<CellWord> Geometry::words(const CellRect& rect, int pitch) const {
    std::vector<CellWord> words = cellWords(m_plan, m_mask, rect, pitch);
    for (int x = rect.x.first; x < rect.x.end; ++x) {
        for (const WallLink& link : linksOf(x)) {
            if (link.isPlain() || !rect.y.contains(link.y)) continue;
            words[static_cast<std::size_t>(x - rect.x.first) * pitch + (link.y - rect.y.first)] |= kernel::CURVED_BIT;
        }
    }
    return words;
}

}  // namespace flumen
