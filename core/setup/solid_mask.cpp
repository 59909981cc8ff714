#include "setup/solid_mask.hpp"

#include <cmath>
#include <cstring>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <numbers>

namespace flumen {
namespace {

/// The cells of `limit` whose centres lie in [low, high].
Range centresIn(double low, double high, Range limit) {
    constexpr double tie = 1e-7;  // a centre on the outline is inside, whichever way rounding went
    const auto clamped = [&](double index) {
        return static_cast<int>(std::clamp<double>(index, limit.first, limit.end));
    };
    return {clamped(std::ceil(low - 0.5 - tie)), clamped(std::floor(high - 0.5 + tie) + 1)};
}

CellRect cellsOf(const Box& box, const Scale& scale, const CellRect& limit) {
    const Box wide = widened(box, scale);
    const glm::dvec2 low = scale.toLattice(wide.min);
    const glm::dvec2 high = scale.toLattice(wide.max);
    return {centresIn(low.x, high.x, limit.x), centresIn(low.y, high.y, limit.y)};
}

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
    if (const auto* box = std::get_if<Box>(&body.shape)) return cellsOf(*box, scale, limit);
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
    if (old == nullptr || grown == nullptr || before.erases != after.erases || old->radius != grown->radius) return {};
    if (std::ranges::mismatch(old->points, grown->points).in1 != old->points.end()) return {};
    return std::span(grown->points).subspan(old->points.size() - 1);
}

}  // namespace

double radiusInCells(Metres radius, const Scale& scale) {
    return std::max(scale.toLattice(radius), std::numbers::sqrt2 / 2);
}

Box widened(const Box& box, const Scale& scale) {
    const glm::dvec2 lacking = glm::max(scale.cell.value - (box.max.value - box.min.value), 0.0);
    return {{box.min.value - lacking / 2.0}, {box.max.value + lacking / 2.0}};
}

SolidMask::SolidMask(const CellRect& rect, const std::vector<Body>& bodies, const Scale& scale)
    : m_rect(rect), m_solid(rect.count()) {
    for (const Body& body : bodies) {
        if (const auto* box = std::get_if<Box>(&body.shape)) {
            const CellRect cells = cellsOf(*box, scale, rect);
            for (int x = cells.x.first; x < cells.x.end; ++x) fill(x, cells.y, !body.erases);
        } else if (const auto* circle = std::get_if<Circle>(&body.shape)) {
            const glm::dvec2 center = scale.toLattice(circle->center);
            fillCapsule(center, center, radiusInCells(circle->radius, scale), !body.erases);
        } else {
            const auto& stroke = std::get<Stroke>(body.shape);
            Point previous = stroke.points.front();
            for (const Point& point : stroke.points) {
                fillCapsule(scale.toLattice(previous), scale.toLattice(point), radiusInCells(stroke.radius, scale),
                            !body.erases);
                previous = point;
            }
        }
    }
}

void SolidMask::fill(int x, Range rows, bool solid) {
    if (!rows.empty()) std::fill_n(&m_solid[m_rect.indexOf(x, rows.first)], rows.size(), solid ? 1 : 0);
}

void SolidMask::fillCapsule(glm::dvec2 from, glm::dvec2 to, double radius, bool solid) {
    if (to.x < from.x) std::swap(from, to);
    const glm::dvec2 along = to - from;
    const glm::dvec2 normal = along.x > 0 ? glm::normalize(glm::dvec2(-along.y, along.x)) : glm::dvec2(0);
    const Range columns = centresIn(from.x - radius, to.x + radius, m_rect.x);
    for (int x = columns.first; x < columns.end; ++x) {
        // A capsule is convex, so it meets a column in one run, bounded by its round ends and its straight edges.
        const double centre = x + 0.5;
        double low = std::numeric_limits<double>::infinity();
        double high = -low;
        const auto include = [&](double y) {
            low = std::min(low, y);
            high = std::max(high, y);
        };
        for (const double sign : {-1.0, 1.0}) {
            for (const glm::dvec2& end : {from, to}) {
                const double squared = radius * radius - (centre - end.x) * (centre - end.x);
                if (squared > -1e-6) include(end.y + sign * std::sqrt(std::max(squared, 0.0)));
            }
            const glm::dvec2 edge = from + sign * radius * normal;
            if (along.x > 0 && centre >= edge.x && centre <= edge.x + along.x) {
                include(edge.y + (centre - edge.x) / along.x * along.y);
            }
        }
        fill(x, centresIn(low, high, m_rect.y), solid);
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
