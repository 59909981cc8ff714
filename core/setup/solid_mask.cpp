#include "setup/solid_mask.hpp"

#include <cmath>
#include <cstring>
#include <glm/common.hpp>

#include "setup/outline.hpp"

namespace flumen {
namespace {

CellRect cellsNear(std::span<const Point> points, Metres radius, const Scale& scale, const CellRect& limit) {
    glm::dvec2 low = scale.toLattice(points.front());
    glm::dvec2 high = low;
    for (const Point& point : points) {
        low = glm::min(low, scale.toLattice(point));
        high = glm::max(high, scale.toLattice(point));
    }
    const double reach = radiusInCells(radius, scale) + 1;
    return {centresIn(low.x - reach, high.x + reach, limit.x), centresIn(low.y - reach, high.y + reach, limit.y)};
}

CellRect boundsOf(const Body& body, const Scale& scale, const CellRect& limit) {
    if (const auto* box = std::get_if<Box>(&body.shape))
        return cellsNear(std::array{box->min, box->max}, {}, scale, limit);
    if (const auto* circle = std::get_if<Circle>(&body.shape)) {
        return cellsNear({&circle->center, 1}, circle->radius, scale, limit);
    }
    const auto& stroke = std::get<Stroke>(body.shape);
    return cellsNear(stroke.points, stroke.radius, scale, limit);
}

/// The part of `after` that is new, if it is the stroke `before` drawn further.
std::span<const Point> continuation(const Body& before, const Body& after) {
    const auto* old = std::get_if<Stroke>(&before.shape);
    const auto* grown = std::get_if<Stroke>(&after.shape);
    if (old == nullptr || grown == nullptr || before.erases != after.erases || old->radius != grown->radius ||
        before.velocity != after.velocity) {
        return {};
    }
    if (std::ranges::mismatch(old->points, grown->points).in1 != old->points.end()) return {};
    return std::span(grown->points).subspan(old->points.size() - 1);
}

}  // namespace

SolidMask::SolidMask(const CellRect& rect, const std::vector<Body>& bodies, const Scale& scale)
    : m_rect(rect), m_solid(rect.count()) {
    for (const Body& body : bodies) {
        for (const Piece& piece : piecesOf(body, scale)) {
            const Range columns = centresIn(piece.low().x, piece.high().x, rect.x);
            for (int x = columns.first; x < columns.end; ++x) {
                const std::optional<Chord> chord = piece.chord({x + 0.5, 0}, {0, 1});
                const Range rows = chord ? centresIn(chord->entry, chord->exit, rect.y) : Range{};
                if (!rows.empty()) std::fill_n(&m_solid[rect.indexOf(x, rows.first)], rows.size(), body.erases ? 0 : 1);
            }
        }
    }
}

bool SolidMask::anySolid(int x, Range rows) const {
    return !rows.empty() && std::memchr(&m_solid[m_rect.indexOf(x, rows.first)], 1, rows.size()) != nullptr;
}

void SolidMask::paste(const SolidMask& patch) {
    const CellRect& rect = patch.m_rect;
    for (int x = rect.x.first; x < rect.x.end && !rect.empty(); ++x) {
        std::copy_n(&patch.m_solid[rect.indexOf(x, rect.y.first)], rect.y.size(),
                    &m_solid[m_rect.indexOf(x, rect.y.first)]);
    }
}

std::vector<Range> SolidMask::fluidRuns(int x) const {
    std::vector<Range> runs;
    const std::uint8_t* column = &m_solid[m_rect.indexOf(x, m_rect.y.first)];
    const auto next = [&](int from, int value) {
        const auto* found = static_cast<const std::uint8_t*>(std::memchr(column + from, value, m_rect.y.size() - from));
        return found != nullptr ? static_cast<int>(found - column) : m_rect.y.size();
    };
    for (int first = next(0, 0); first < m_rect.y.size();) {
        const Range run{first, next(first, 1)};
        runs.push_back(run.shifted(m_rect.y.first));
        first = next(run.end, 0);
    }
    return runs;
}

CellRect changedCells(const std::vector<Body>& before, const std::vector<Body>& after, const Grid& grid,
                      const Scale& scale) {
    const auto [removed, added] = std::ranges::mismatch(before, after);
    if (before.end() - removed == 1 && after.end() - added == 1) {
        if (const auto points = continuation(*removed, *added); !points.empty()) {
            return cellsNear(points, std::get<Stroke>(added->shape).radius, scale, grid.rect());
        }
    }
    CellRect changed;
    const auto include = [&](const Body& body) { changed = changed.joined(boundsOf(body, scale, grid.rect())); };
    std::for_each(removed, before.end(), include);
    std::for_each(added, after.end(), include);
    return changed;
}

}  // namespace flumen
