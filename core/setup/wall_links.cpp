#include "setup/wall_links.hpp"

#include <cmath>
#include <glm/geometric.hpp>
#include <map>

#include <functional>
#include "base/parallel.hpp"
#include "setup/cell_words.hpp"
#include "setup/imprint.hpp"

namespace flumen {
namespace {

/// The part of a link that lies in the box. A link across a periodic side has two, the second from a cell outside.
struct Ray {
    glm::ivec3 cell{};
    glm::dvec3 step{};
    Chord part;
    WallLink* link = nullptr;
    glm::ivec3 image{};
    std::vector<std::pair<int, Chord>> cuts;  ///< by body, in the scene's order

    void meet(int body, const std::optional<Chord>& chord) {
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
    void findWall(const std::vector<Body>& bodies, const std::vector<glm::dvec3>& centres, const Scale& scale) const {
        for (const auto& [index, chord] : cuts) {
            const Body& outline = bodies[index];
            const double t = std::max(outline.erases ? chord.exit : chord.entry, part.entry);
            if (t > part.exit || (link->body >= 0 && t >= link->fraction)) continue;
            const auto top = std::find_if(cuts.rbegin(), cuts.rend(), [t](const auto& cut) {
                return cut.second.entry <= t && t < cut.second.exit;
            });
            if (top == cuts.rend() || bodies[top->first].erases) continue;
            const int mover = outline.slides() ? index : top->first;
            link->body = top->first;
            link->image = image;
            link->fraction = static_cast<float>(std::min(t, 1.0));
            const glm::dvec3 arm = centreOf(cell) + t * step - centres[mover];
            link->velocity =
                scale.toLattice(bodies[mover].velocity) + glm::cross(scale.toLattice(bodies[mover].spin), arm);
        }
    }
};

/// Rays by the plane and then the place that they start from.
class Rays {
public:
    explicit Rays(const Plan& plan) : m_plan(plan) {}

    void add(int x, WallLink& link) {
        const glm::ivec3 cell = link.cell(x);
        const glm::ivec3 step = -VelocitySet::of(m_plan.grid).velocity(link.q);
        const glm::ivec3 far = cell + step;
        glm::ivec3 image = m_plan.grid.wrap(far) - far;
        for (const int axis : allAxes) image[axis] *= m_plan.isPeriodic(axis) ? 1 : 0;
        constexpr double reach = 1 + 1e-6;  // an outline through the far centre must not be missed by rounding
        const bool leaves = !m_plan.grid.box().contains(far);
        m_planes[x].push_back({cell, step, {0, leaves ? 0.5 : reach}, &link});
        if (leaves && m_plan.grid.box().contains(far + image)) {
            m_planes[x + image.x].push_back({cell + image, step, {0.5, reach}, &link, image});
        }
    }

    void cast(const std::vector<Body>& bodies, Imprints& imprints) {
        for (auto& [x, rays] : m_planes) std::ranges::stable_sort(rays, {}, placeOf);
        std::vector<glm::dvec3> centres(bodies.size());
        for (int body = 0; body < std::ssize(bodies) && !m_planes.empty(); ++body) {
            if (bodies[body].slides()) centres[body] = m_plan.scale.toLattice(centreOf(bodies[body].shape));
            const auto* imported = std::get_if<Import>(&bodies[body].shape);
            const Imprint* imprint = imported != nullptr ? &imprints.of(*imported) : nullptr;
            for (const Piece& piece : piecesOf(bodies[body].shape, m_plan.scale)) {
                forEachNear(piece, [&](Ray& ray) {
                    ray.meet(body, imprint != nullptr ? imprint->chord(ray.cell, ray.step)
                                                      : piece.chord(centreOf(ray.cell), ray.step));
                });
            }
        }
        for (const auto& [x, rays] : m_planes) {
            for (const Ray& ray : rays) ray.findWall(bodies, centres, m_plan.scale);
        }
    }

private:
    static std::pair<int, int> placeOf(const Ray& ray) { return {ray.cell.z, ray.cell.y}; }

    void forEachNear(const Piece& piece, const auto& visit) {
        const CellBox near = piece.cellsNear(1.5, m_plan.grid.box().grown(1, m_plan.grid.dimensions()));
        for (auto plane = m_planes.lower_bound(near.x.first); plane != m_planes.end() && plane->first < near.x.end;
             ++plane) {
            std::vector<Ray>& rays = plane->second;
            for (int z = near.z.first; z < near.z.end; ++z) {
                auto ray = std::ranges::lower_bound(rays, std::pair(z, near.y.first), {}, placeOf);
                for (; ray != rays.end() && placeOf(*ray) < std::pair(z, near.y.end); ++ray) visit(*ray);
            }
        }
    }

    const Plan& m_plan;
    std::map<int, std::vector<Ray>> m_planes;
};

bool isNearSolid(const Plan& plan, const SolidMask& mask, int x) {
    return std::ranges::any_of(std::array{x - 1, x, x + 1}, [&](int plane) {
        const int inside = wrapped(plane, plan.grid.nx);
        return mask.anySolid(mask.box().with(0, {inside, inside + 1}));
    });
}

bool liesBeyondAWall(const Plan& plan, glm::ivec3 cell) {
    return std::ranges::any_of(allSides, [&](Side side) {
        const int axis = normalAxis(side);
        const bool isBeyond = isUpper(side) ? cell[axis] >= plan.grid.size()[axis] : cell[axis] < 0;
        return isBeyond && (plan.sides[side].rule == SideRule::stillWall || slides(plan.sides[side].rule));
    });
}

/// The links of a plane that may end at a body, with the word of each one's cell.
struct Candidates {
    std::vector<WallLink> links;
    std::vector<CellWord> words;
};

Candidates candidatesIn(const Plan& plan, const SolidMask& mask, int x) {
    const VelocitySet& set = VelocitySet::of(plan.grid);
    const CellBox plane = plan.grid.box().with(0, {x, x + 1});
    const std::vector<CellWord> words = cellWords(plan, mask, plane, {plan.grid.ny, plan.grid.cellsPerPlane()});
    Candidates found;
    plane.forEach([&](glm::ivec3 cell) {
        const CellWord word = words[plane.indexOf(cell)];
        if (word == 0 || mask.isSolid(cell)) return;
        for (int q = 0; q < set.size(); ++q) {
            if ((word & kernel::wallBit(q)) == 0) continue;
            found.links.push_back({cell.y, cell.z, q});
            found.words.push_back(word);
        }
    });
    return found;
}

/// Leaves out the links that only a side of the box cuts, and makes plain those that the kernels cannot interpolate.
std::vector<WallLink> settled(const Plan& plan, int x, const Candidates& candidates) {
    const VelocitySet& set = VelocitySet::of(plan.grid);
    std::vector<WallLink> links;
    for (std::size_t i = 0; i < candidates.links.size(); ++i) {
        WallLink link = candidates.links[i];
        if (link.body < 0 && liesBeyondAWall(plan, link.cell(x) - set.velocity(link.q))) continue;
        const bool onSide = (candidates.words[i] & kernel::SIDE_BITS) != 0;
        const bool hemmedIn = (candidates.words[i] & kernel::wallBit(set.opposite(link.q))) != 0;
        if (onSide || hemmedIn || std::abs(link.fraction - 0.5) < 1e-5) link.fraction = 0.5;
        if (onSide) link.velocity = {};
        links.push_back(link);
    }
    // A link that is closed only to stop a leak between two edges belongs to what closes the cell's others.
    for (WallLink& link : links) {
        if (link.body >= 0) continue;
        for (auto other = std::ranges::lower_bound(links, link.place(), {}, &WallLink::place);
             link.body < 0 && other != links.end() && other->place() == link.place(); ++other) {
            link.body = other->body;
        }
    }
    return links;
}

}  // namespace

glm::dvec3 WallLink::wallPoint(int x, const VelocitySet& set) const {
    return centreOf(cell(x) + image) - static_cast<double>(fraction) * glm::dvec3(set.velocity(q));
}

// The central rule of Ginzburg, Verhaeghe and d'Humieres (2008) puts the wall in the same place at any viscosity, but
// lets momentum that alternates from cell to cell and step to step grow. A part of the rule of Bouzidi, Firdaouss and
// Lallemand (2001) damps that. Both are of second order.
kernel::Interpolation WallLink::interpolation(const VelocitySet& set) const {
    constexpr double partOfBouzidi = 0.25;
    const double central = (1 - 2.0 * fraction) / (1 + 2.0 * fraction);
    const double damped = 1 - partOfBouzidi * std::abs(central) / (1 + std::abs(central));
    const double ofLadd = 6 * set.weight(q) * glm::dot(glm::dvec3(set.velocity(q)), glm::dvec3(velocity));
    return {static_cast<float>(1 - damped * (1 - central)), static_cast<float>(1 - damped * (1 + central)),
            static_cast<float>(damped * (1 + central) * ofLadd)};
}

std::vector<std::vector<WallLink>> findWallLinks(const Plan& plan, const SolidMask& mask,
                                                 const std::vector<Body>& bodies, Imprints& imprints, Range planes) {
    if (bodies.empty()) return std::vector<std::vector<WallLink>>(planes.size());
    for (const Body& body : bodies) {
        if (const auto* imported = std::get_if<Import>(&body.shape)) imprints.of(*imported);
    }
    const auto linksOf = [&](Range band) {
        std::vector<Candidates> candidates(band.size());
        Rays rays(plan);
        for (int x = band.first; x < band.end; ++x) {
            if (isNearSolid(plan, mask, x)) candidates[x - band.first] = candidatesIn(plan, mask, x);
            for (WallLink& link : candidates[x - band.first].links) rays.add(x, link);
        }
        rays.cast(bodies, imprints);
        std::vector<std::vector<WallLink>> links;
        for (int x = band.first; x < band.end; ++x) links.push_back(settled(plan, x, candidates[x - band.first]));
        return links;
    };
    // A few planes at a time, since rays take far more memory than links.
    std::vector<Range> bands;
    for (const CellBox& band : plan.grid.bands()) {
        if (!band.x.within(planes).empty()) bands.push_back(band.x.within(planes));
    }
    std::vector<std::vector<WallLink>> found;
    onEveryCore(
        bands, [&](Range band) { return std::bind_front(linksOf, band); },
        [&](std::vector<std::vector<WallLink>> links) { std::ranges::move(links, std::back_inserter(found)); });
    return found;
}

}  // namespace flumen
