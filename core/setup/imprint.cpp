#include "setup/imprint.hpp"
#include <future>
#include <glm/gtc/matrix_transform.hpp>
#include <numeric>

namespace flumen {
namespace {

/// One way along each link of D3Q19, after the axis across the planes of cells that hold it. The axes come first.
struct Direction {
    int across;
    glm::ivec3 step;
};
constexpr std::array<Direction, 9> directions{{{2, {1, 0, 0}},
                                               {2, {0, 1, 0}},
                                               {0, {0, 0, 1}},
                                               {2, {1, 1, 0}},
                                               {2, {1, -1, 0}},
                                               {0, {0, 1, 1}},
                                               {0, {0, 1, -1}},
                                               {1, {1, 0, 1}},
                                               {1, {1, 0, -1}}}};
constexpr std::size_t alongY = 1;

bool isAlongAnAxis(std::uint64_t link) { return link % directions.size() < 3; }

/// The whole numbers of `limit` that are at least the lower of two values, and less than the higher. So of two facets
/// that share an edge or a corner, a lattice line meets just one.
inline Range wholeNumbersBetween(double one, double other, Range limit) {
    const auto above = [&](double value) {
        const double near = std::clamp<double>(value, limit.first, limit.end);
        const int whole = static_cast<int>(near);
        return whole + (near > whole ? 1 : 0);
    };
    return {above(std::min(one, other)), above(std::max(one, other))};
}

/// From where a triangle's edges go down through a plane to where they come up.
std::array<glm::dvec3, 2> sectionOf(const std::array<glm::dvec3, 3>& corners, int across, int plane) {
    std::array<glm::dvec3, 2> ends{};
    for (const int i : {0, 1, 2}) {
        const bool rises = corners[i][across] <= plane;
        if (rises == (corners[(i + 1) % 3][across] <= plane)) continue;
        // From the lower corner, so that the triangle beyond the edge gets the same bits.
        const glm::dvec3& lower = corners[rises ? i : (i + 1) % 3];
        const glm::dvec3 edge = corners[rises ? (i + 1) % 3 : i] - lower;
        ends[rises ? 1 : 0] = lower + (plane - lower[across]) / edge[across] * edge;
    }
    return ends;
}

}  // namespace

/// Cuts facets with the planes of cells across one axis, and the segments that this gives with the lines in those
/// planes. Centres of cells lie at whole numbers here.
class Imprint::Sweep {
public:
    Sweep(Imprint& imprint, int across, Links links) : m_imprint(imprint), m_box(imprint.m_box), m_across(across) {
        for (std::size_t i = 0; i < (links == Links::all ? directions.size() : 3); ++i) {
            if (directions[i].across == across) m_directions.push_back(i);
        }
    }

    void cut(const std::vector<glm::dvec3>& vertices, const Model::Triangles& triangles, bool winds, bool isSurface) {
        for (const glm::uvec3 triangle : triangles) {
            const std::array corners{vertices[triangle.x], vertices[triangle.y], vertices[triangle.z]};
            const auto [low, high] = std::minmax({corners[0][m_across], corners[1][m_across], corners[2][m_across]});
            const Range planes = wholeNumbersBetween(low, high, m_box[m_across]);
            if (planes.empty()) continue;
            const glm::dvec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
            for (int plane = planes.first; plane < planes.end; ++plane) {
                const std::array<glm::dvec3, 2> ends = sectionOf(corners, m_across, plane);
                cross(plane, ends[0], ends[1], isSurface ? std::optional(normal) : std::nullopt, winds);
            }
        }
    }

    /// A cap has no normal.
    void cross(int plane, glm::dvec3 from, glm::dvec3 to, std::optional<glm::dvec3> normal, bool winds) {
        from[m_across] = to[m_across] = plane;
        if (normal) noteTip(from);
        for (const std::size_t direction : m_directions) {
            const glm::ivec3 step = directions[direction].step;
            const int along = step.x != 0 ? 0 : step.y != 0 ? 1 : 2;
            const int aside = 3 - along - m_across;
            const double start = from[aside] - step[aside] * from[along];
            const double end = to[aside] - step[aside] * to[along];
            const int reach =
                std::abs(step[aside]) * std::max(std::abs(m_box[along].first), std::abs(m_box[along].end));
            const Range lines = wholeNumbersBetween(start, end, m_box[aside].grown(reach));
            for (int line = lines.first; line < lines.end; ++line) {
                const double at = from[along] + (line - start) / (end - start) * (to[along] - from[along]);
                glm::ivec3 cell(plane);
                cell[along] = wholeNumbersBetween(at, at, m_box[along].grown(1)).first - 1;
                cell[aside] = line + step[aside] * cell[along];
                if (winds && direction == alongY) wind(cell, start < end);
                if (!m_box.contains(cell)) continue;
                const double slant =
                    normal ? std::abs(glm::dot(*normal, glm::dvec3(step))) / (glm::length(*normal) + 1e-300) + 1e-6 : 0;
                crossings.push_back({m_box.indexOf(cell) * directions.size() + direction,
                                     static_cast<float>(at - cell[along]), static_cast<float>(slant)});
            }
        }
    }

    /// Fills the cell nearest to each place where the surface lies among four open cells of a plane, with no solid cell
    /// just before or behind them.
    void fillWires() const {
        for (const auto& [nearest, farthest] : m_tips) {
            if (m_imprint.isSolid(nearest)) continue;
            bool isSeen = false;
            const CellBox square = CellBox::of(nearest).joined(CellBox::of(farthest));
            square.with(m_across, square[m_across].grown(1)).forEach([&](glm::ivec3 cell) {
                isSeen = isSeen || (m_imprint.isSolid(cell) && m_imprint.fillOf(cell) != Fill::wire);
            });
            if (!isSeen) m_imprint.m_fills[m_box.indexOf(nearest)] = Fill::wire;
        }
    }

    std::vector<Crossing> crossings;

private:
    /// Until they are summed along y, the fills hold the changes of the winding number, modulo 256.
    void wind(glm::ivec3 before, bool isEntering) {
        const glm::ivec3 after(before.x, std::max(before.y + 1, m_box.y.first), before.z);
        if (!m_box.contains(after)) return;
        Fill& change = m_imprint.m_fills[m_box.indexOf(after)];
        change = static_cast<Fill>(static_cast<std::uint8_t>(static_cast<int>(change) + (isEntering ? 1 : -1)));
    }

    void noteTip(glm::dvec3 point) {
        std::pair<glm::ivec3, glm::ivec3> tip;
        for (const int axis : allAxes) {
            tip.first[axis] = wholeNumbersBetween(point[axis] - 0.5, point[axis] - 0.5, m_box[axis].grown(1)).first;
            tip.second[axis] = tip.first[axis] + (axis == m_across ? 0 : point[axis] > tip.first[axis] ? 1 : -1);
        }
        if (m_box.contains(tip.first) && (m_tips.empty() || m_tips.back() != tip)) m_tips.push_back(tip);
    }

    Imprint& m_imprint;
    CellBox m_box;
    int m_across;
    std::vector<std::size_t> m_directions;
    std::vector<std::pair<glm::ivec3, glm::ivec3>> m_tips;
};

Imprint::Imprint(const Model& model, const glm::dmat4& toCells, bool isFlat, const CellBox& limit, Links links)
    : m_isFlat(isFlat) {
    const Box span = spanOfCorners(model, toCells);
    m_box = Piece{.from = span.min.value, .to = span.max.value}.cellsNear(2, limit.grown(3, 3));
    if (isFlat) m_box.z = {0, 1};
    m_fills.resize(m_box.count());
    if (m_box.empty()) return;

    const auto placed = [&](glm::dvec3 point) {
        return glm::dvec3(toCells * glm::dvec4(point, 1)) - glm::dvec3(0.5, 0.5, isFlat ? 0 : 0.5);
    };
    std::vector<glm::dvec3> vertices(model.vertices.size());
    std::ranges::transform(model.vertices, vertices.begin(), placed);
    const auto sweepAcross = [&](int axis) {
        Sweep sweep(*this, axis, links);
        sweep.cut(vertices, model.walls, true, true);
        sweep.cut(vertices, model.caps, true, false);
        sweep.cut(vertices, model.sheets, false, true);
        for (const Model::Edge& edge : model.outline) {
            const glm::dvec3 from = placed({edge[0], 0});
            const glm::dvec3 to = placed({edge[1], 0});
            sweep.cross(0, from, to, glm::dvec3(from.y - to.y, to.x - from.x, 0), true);
        }
        std::ranges::sort(sweep.crossings, {},
                          [](const Crossing& crossing) { return std::pair(crossing.link, crossing.t); });
        return sweep;
    };
    std::vector<std::future<Sweep>> sweeping;
    for (int axis = isFlat ? 2 : 0; axis < 3; ++axis)
        sweeping.push_back(std::async(isFlat ? std::launch::deferred : std::launch::async, sweepAcross, axis));
    std::vector<Sweep> sweeps;
    for (std::future<Sweep>& each : sweeping) {
        const std::vector<Crossing> more = std::move(sweeps.emplace_back(each.get()).crossings);
        const auto first = m_crossings.insert(m_crossings.end(), more.begin(), more.end());
        std::ranges::inplace_merge(m_crossings, first, {}, &Crossing::link);
    }
    fillByWinding();
    widenThinParts();
    for (const Sweep& sweep : sweeps) sweep.fillWires();
}

void Imprint::stamp(glm::ivec3 first, std::span<std::uint8_t> cells, std::uint8_t value) const {
    if (m_isFlat) first.z = 0;
    for (const Fill* fill = &m_fills[m_box.indexOf(first)]; std::uint8_t & cell : cells)
        cell = *fill++ != Fill::open ? value : cell;
}

std::pair<glm::ivec3, glm::ivec3> Imprint::cellAndStepOf(std::uint64_t link) const {
    const std::uint64_t index = link / directions.size();
    const std::uint64_t line = index / m_box.y.size();
    return {m_box.first() + glm::ivec3(line / m_box.z.size(), index % m_box.y.size(), line % m_box.z.size()),
            directions[link % directions.size()].step};
}

/// It also drops the crossings that are no wall: those within the solid, and those of caps that part nothing.
void Imprint::fillByWinding() {
    for (std::size_t first = 0; first < m_fills.size(); first += m_box.y.size()) {
        for (std::uint8_t winding = 0; Fill & fill : std::span(m_fills).subspan(first, m_box.y.size())) {
            winding += static_cast<std::uint8_t>(fill);
            fill = winding != 0 ? Fill::inside : Fill::open;
        }
    }
    std::erase_if(m_crossings, [&](const Crossing& crossing) {
        const auto [cell, step] = cellAndStepOf(crossing.link);
        return isSolid(cell) == isSolid(cell + step) && (isSolid(cell) || crossing.slant == 0);
    });
}

void Imprint::widenThinParts() {
    for (auto first = m_crossings.begin(), last = first; first != m_crossings.end(); first = ++last) {
        while (last + 1 != m_crossings.end() && last[1].link == first->link) ++last;
        if (!isAlongAnAxis(first->link)) continue;
        const auto [cell, step] = cellAndStepOf(first->link);
        const glm::ivec3 nearer = first->t + last->t < 1 ? cell : cell + step;
        if (fillOf(cell) != Fill::inside && fillOf(cell + step) != Fill::inside && m_box.contains(nearer))
            m_fills[m_box.indexOf(nearer)] = Fill::widened;
    }
}

std::optional<Chord> Imprint::chord(glm::ivec3 cell, glm::ivec3 step) const {
    if (m_isFlat) cell.z = step.z = 0;
    std::optional<Chord> cut;
    const auto* direction = std::ranges::find_if(
        directions, [&](const Direction& each) { return each.step == step || each.step == -step; });
    const bool isForward = direction != directions.end() && direction->step == step;
    if (const glm::ivec3 start = isForward ? cell : cell + step;
        direction != directions.end() && m_box.contains(start)) {
        const std::uint64_t link = m_box.indexOf(start) * directions.size() + (direction - directions.begin());
        const auto first = std::ranges::lower_bound(m_crossings, link, {}, &Crossing::link);
        const auto end =
            std::find_if(first, m_crossings.end(), [link](const Crossing& crossing) { return crossing.link != link; });
        if (first != end) cut = isForward ? Chord{first->t, end[-1].t} : Chord{1.0 - end[-1].t, 1.0 - first->t};
    }
    if (!cut && !isSolid(cell) && !isSolid(cell + step)) return std::nullopt;
    // A cell that is solid only for being near the surface has its wall through its centre.
    constexpr double endless = std::numeric_limits<double>::infinity();
    const Chord between = cut.value_or(Chord{1, 0});
    return Chord{isSolid(cell) ? -endless : between.entry, isSolid(cell + step) ? endless : between.exit + 1e-7};
}

std::vector<float> Imprint::distances(float halfThinnest) const {
    constexpr float far = 1.3F;

    std::vector<float> all(m_fills.size());
    std::ranges::transform(m_fills, all.begin(), [&](Fill fill) {
        return fill == Fill::inside ? -far : fill == Fill::wire ? -halfThinnest : far;
    });
    const auto isInside = [&](glm::ivec3 cell) { return fillOf(cell) == Fill::inside; };
    // One that was widened at a sharp edge of the solid would show as a tooth.
    const auto isThin = [&](glm::ivec3 cell) {
        return fillOf(cell) == Fill::widened &&
               std::ranges::none_of(allFaceSteps, [&](glm::ivec3 step) { return isInside(cell + step); });
    };
    // Calls `change` with each node from `beyond` before the link to as far after it.
    const auto forEachNear = [&](const Crossing& crossing, int beyond, const auto& change) {
        const auto [cell, step] = cellAndStepOf(crossing.link);
        for (int along = -beyond; along <= 1 + beyond; ++along) {
            const float distance =
                std::abs(static_cast<float>(along) - crossing.t) * (crossing.slant > 0 ? crossing.slant : 1);
            if (m_box.contains(cell + along * step)) change(all[m_box.indexOf(cell + along * step)], distance + 1e-4F);
        }
    };
    std::vector<Crossing> ofThinParts;
    for (const Crossing& crossing : m_crossings) {
        const auto [cell, step] = cellAndStepOf(crossing.link);
        if (isInside(cell) != isInside(cell + step)) {
            forEachNear(crossing, 0, [](float& value, float distance) {
                value = std::copysign(std::min(std::abs(value), distance), value);
            });
        } else if (isAlongAnAxis(crossing.link) && (isThin(cell) || isThin(cell + step))) {
            ofThinParts.push_back(crossing);
        }
    }
    for (const Crossing& crossing : ofThinParts)
        forEachNear(crossing, 1,
                    [&](float& value, float distance) { value = std::min(value, distance - halfThinnest); });
    return all;
}

const Imprint& Imprints::of(const Import& shape) {
    for (const auto& [made, imprint] : m_made) {
        if (made == shape) return imprint;
    }
    const glm::dmat4 toCells = glm::scale(glm::dmat4(1), glm::dvec3(m_scale.toLattice(Metres{1}))) * placementOf(shape);
    return m_made.emplace_back(shape, Imprint(*shape.model, toCells, goesThrough(shape), m_limit, m_links)).second;
}

void Imprints::keepOnly(const std::vector<Body>& bodies) {
    std::erase_if(m_made,
                  [&](const auto& made) { return std::ranges::count(bodies, Shape(made.first), &Body::shape) == 0; });
}

}  // namespace flumen
