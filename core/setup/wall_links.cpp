#include "setup/wall_links.hpp"

#include <cmath>
#include <glm/common.hpp>
#include <map>

#include "kernels/contract.h"
#include "setup/cell_words.hpp"
#include "setup/outline.hpp"

namespace flumen {
namespace {

glm::ivec2 towardsWall(int q) { return {-kernel::cx(q), -kernel::cy(q)}; }

/// The part of a link that lies in the box. A link across a periodic side has two, the second from a cell outside.
struct Ray {
    glm::ivec2 cell{};
    Chord part;
    WallLink* link = nullptr;
    glm::ivec2 image{};
    std::vector<std::pair<int, Chord>> cuts;  ///< by body, in the scene's order

    [[nodiscard]] glm::dvec2 origin() const { return glm::dvec2(cell) + 0.5; }

    void meet(int body, const Piece& piece) {
        const std::optional<Chord> chord = piece.chord(origin(), towardsWall(link->q));
        if (!chord || chord->entry > part.exit || chord->exit < part.entry) return;
        if (!cuts.empty() && cuts.back().first == body) {
            if (Chord& last = cuts.back().second; chord->entry <= last.exit && chord->exit >= last.entry) {
                last = {std::min(last.entry, chord->entry), std::max(last.exit, chord->exit)};
                return;
            }
        }
        cuts.emplace_back(body, *chord);
    }

    /// Solid begins where a body does or an eraser ends, unless something later in the scene has erased that place.
    void findWall(const std::vector<Body>& bodies, const Scale& scale) const {
        for (const auto& [index, chord] : cuts) {
            const Body& outline = bodies[index];
            const double t = std::max(outline.erases ? chord.exit : chord.entry, part.entry);
            if (t > part.exit || (link->body >= 0 && t >= link->fraction)) continue;
            const auto top = std::find_if(cuts.rbegin(), cuts.rend(), [t](const auto& cut) {
                return cut.second.entry <= t && t < cut.second.exit;
            });
            if (top == cuts.rend() || bodies[top->first].erases) continue;
            const Body& mover = outline.slides() ? outline : bodies[top->first];
            link->body = top->first;
            link->image = image;
            link->fraction = static_cast<float>(std::min(t, 1.0));
            link->velocity = scale.toLattice(mover.velocity);
            if (const auto* circle = std::get_if<Circle>(&mover.shape)) {
                const glm::dvec2 arm =
                    origin() + t * glm::dvec2(towardsWall(link->q)) - scale.toLattice(circle->center);
                link->velocity += scale.toLattice(mover.spin) * glm::dvec2(-arm.y, arm.x);
            }
        }
    }
};

/// Rays by the plane and then the row that they start from.
class Rays {
public:
    explicit Rays(const Plan& plan) : m_plan(plan) {}

    void add(int x, WallLink& link) {
        const glm::ivec2 cell{x, link.y};
        const glm::ivec2 far = cell + towardsWall(link.q);
        const glm::ivec2 image{m_plan.isPeriodic(0) ? wrapped(far.x, m_plan.grid.nx) : far.x,
                               m_plan.isPeriodic(1) ? wrapped(far.y, m_plan.grid.ny) : far.y};
        constexpr double reach = 1 + 1e-6;  // an outline through the far centre must not be missed by rounding
        const bool leaves = !m_plan.grid.rect().contains(far.x, far.y);
        m_planes[x].push_back({cell, {0, leaves ? 0.5 : reach}, &link});
        if (leaves && m_plan.grid.rect().contains(image.x, image.y)) {
            m_planes[x + image.x - far.x].push_back({cell + image - far, {0.5, reach}, &link, image - far});
        }
    }

    void cast(const std::vector<Body>& bodies) {
        for (auto& [x, rays] : m_planes) std::ranges::stable_sort(rays, {}, rowOf);
        const CellRect limit = m_plan.grid.rect().grown(1);
        for (int body = 0; body < std::ssize(bodies) && !m_planes.empty(); ++body) {
            for (const Piece& piece : piecesOf(bodies[body], m_plan.scale)) {
                const Range columns = centresIn(piece.low().x - 1.5, piece.high().x + 1.5, limit.x);
                const Range rows = centresIn(piece.low().y - 1.5, piece.high().y + 1.5, limit.y);
                for (auto plane = m_planes.lower_bound(columns.first);
                     plane != m_planes.end() && plane->first < columns.end; ++plane) {
                    std::vector<Ray>& rays = plane->second;
                    for (auto ray = std::ranges::lower_bound(rays, rows.first, {}, rowOf);
                         ray != rays.end() && ray->cell.y < rows.end; ++ray) {
                        ray->meet(body, piece);
                    }
                }
            }
        }
        for (const auto& [x, rays] : m_planes) {
            for (const Ray& ray : rays) ray.findWall(bodies, m_plan.scale);
        }
    }

private:
    static int rowOf(const Ray& ray) { return ray.cell.y; }

    const Plan& m_plan;
    std::map<int, std::vector<Ray>> m_planes;
};

bool isNearSolid(const Plan& plan, const SolidMask& mask, int x) {
    return std::ranges::any_of(std::array{x - 1, x, x + 1}, [&](int plane) {
        return mask.anySolid(wrapped(plane, plan.grid.nx), plan.grid.rect().y);
    });
}

bool crossesSolidSide(const Plan& plan, glm::ivec2 cell, int q) {
    const glm::ivec2 far = cell + towardsWall(q);
    const PerSide<bool> crosses{far.x < 0, far.x >= plan.grid.nx, far.y < 0, far.y >= plan.grid.ny};
    return std::ranges::any_of(allSides, [&](Side side) {
        return crosses[side] && (plan.sides[side].rule == SideRule::stillWall || slides(plan.sides[side].rule));
    });
}

/// Leaves out the links that only a side of the box cuts, and makes plain those that the kernels cannot interpolate.
void settle(const Plan& plan, int x, const std::vector<CellWord>& words, std::vector<WallLink>& links) {
    std::erase_if(links, [&](const WallLink& link) {
        return link.body < 0 && crossesSolidSide(plan, {x, link.y}, link.q);
    });
    for (WallLink& link : links) {
        const CellWord word = words[link.y];
        const bool onSide = (word & ~kernel::WALL_BITS) != 0;
        const bool hemmedIn = (word & kernel::wallBit(kernel::opposite(link.q))) != 0;
        if (onSide || hemmedIn || std::abs(link.fraction - 0.5) < 1e-5) link.fraction = 0.5;
        if (onSide) link.velocity = {};
        // A link that is closed only to stop a leak between two corners belongs to what closes the cell's others.
        for (auto other = std::ranges::lower_bound(links, link.y, {}, &WallLink::y);
             link.body < 0 && other != links.end() && other->y == link.y; ++other) {
            link.body = other->body;
        }
    }
}

}  // namespace

double WallLink::weight() const { return kernel::cx(q) != 0 && kernel::cy(q) != 0 ? 1.0 / 36 : 1.0 / 9; }

glm::dvec2 WallLink::wallPoint(int x) const {
    return glm::dvec2(glm::ivec2(x, y) + image) + 0.5 + static_cast<double>(fraction) * glm::dvec2(towardsWall(q));
}

// The central rule of Ginzburg, Verhaeghe and d'Humieres (2008) puts the wall in the same place at any viscosity, but
// lets momentum that alternates from cell to cell and step to step grow. A part of the rule of Bouzidi, Firdaouss and
// Lallemand (2001) damps that. Both are of second order.
Interpolation WallLink::interpolation() const {
    constexpr double partOfBouzidi = 0.25;
    const double central = (1 - 2.0 * fraction) / (1 + 2.0 * fraction);
    const double damped = 1 - partOfBouzidi * std::abs(central) / (1 + std::abs(central));
    const double ofLadd = 6 * weight() * (kernel::cx(q) * 1.0 * velocity.x + kernel::cy(q) * 1.0 * velocity.y);
    return {static_cast<float>(1 - damped * (1 - central)), static_cast<float>(1 - damped * (1 + central)),
            static_cast<float>(damped * (1 + central) * ofLadd)};
}

std::vector<std::vector<WallLink>> findWallLinks(const Plan& plan, const SolidMask& mask,
                                                 const std::vector<Body>& bodies, Range planes) {
    std::vector<std::vector<WallLink>> found(planes.size());
    std::vector<std::vector<CellWord>> words(planes.size());
    Rays rays(plan);
    for (int i = 0; i < planes.size() && !bodies.empty(); ++i) {
        const int x = planes.first + i;
        if (!isNearSolid(plan, mask, x)) continue;
        words[i] = cellWords(plan, mask, {{x, x + 1}, plan.grid.rect().y}, plan.grid.ny);
        for (int y = 0; y < plan.grid.ny; ++y) {
            if (words[i][y] == 0 || (words[i][y] & kernel::SOLID_BIT) != 0) continue;
            for (int q = 0; q < kernel::Q; ++q) {
                if ((words[i][y] & kernel::wallBit(q)) != 0) found[i].push_back({y, q});
            }
        }
        for (WallLink& link : found[i]) rays.add(x, link);
    }
    rays.cast(bodies);
    for (int i = 0; i < planes.size(); ++i) settle(plan, planes.first + i, words[i], found[i]);
    return found;
}

}  // namespace flumen
