#include "setup/trapezoids.hpp"

#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <map>
#include <utility>

namespace flumen {
namespace {

constexpr int alongZ = 2;

double cross(glm::dvec2 a, glm::dvec2 b) { return a.x * b.y - a.y * b.x; }

struct Edge {
    glm::dvec2 left;
    glm::dvec2 right;

    [[nodiscard]] glm::dvec2 line() const { return right - left; }
    [[nodiscard]] double heightAt(double x) const { return left.y + (x - left.x) / line().x * line().y; }
    /// The t at which origin + t x step lies on it, if there is one. A line through a corner meets only one of its
    /// edges.
    [[nodiscard]] std::optional<double> meeting(glm::dvec2 origin, glm::dvec2 step) const {
        if ((cross(step, left - origin) > 0) == (cross(step, right - origin) > 0)) return std::nullopt;
        return cross(left - origin, line()) / cross(step, line());
    }
};

/// Where a corner lies or two edges cross. Between two of these, the edges keep their order.
std::vector<double> turningPoints(const std::vector<Edge>& edges) {
    std::vector<double> places;
    for (auto edge = edges.begin(); edge != edges.end(); ++edge) {
        places.insert(places.end(), {edge->left.x, edge->right.x});
        for (auto other = edges.begin(); other != edge; ++other) {
            const double t = other->meeting(edge->left, edge->line()).value_or(0);
            if (t > 1e-9 && t < 1 - 1e-9) places.push_back(edge->left.x + t * edge->line().x);
        }
    }
    std::ranges::sort(places);
    places.erase(std::unique(places.begin(), places.end()), places.end());
    return places;
}

Piece trapezoidOf(const Edge& floor, const Edge& roof, double from, double to) {
    const glm::dvec2 corner(from, std::min(floor.heightAt(from), floor.heightAt(to)));
    const auto facing = [&](const Edge& edge, double up) {
        const glm::dvec2 normal = up * glm::normalize(glm::dvec2(-edge.line().y, edge.line().x));
        return glm::dvec3(normal, glm::dot(normal, edge.left - corner));
    };
    return {Piece::Kind::trapezoid,
            {corner, 0},
            {to, std::max(roof.heightAt(from), roof.heightAt(to)), 0},
            0,
            alongZ,
            {facing(floor, -1), facing(roof, 1)}};
}

std::vector<Piece> trapezoidsOf(const std::vector<Edge>& edges) {
    const std::vector<double> places = turningPoints(edges);
    std::vector<Piece> pieces;
    // A trapezoid goes on for as long as its two edges stay neighbours, so there are no more than corners and
    // crossings.
    std::map<std::pair<const Edge*, const Edge*>, double> open;
    for (std::size_t i = 0; i < places.size(); ++i) {
        const double middle = i + 1 < places.size() ? std::midpoint(places[i], places[i + 1]) : places[i];
        std::vector<std::pair<double, const Edge*>> stack;
        for (const Edge& edge : edges) {
            if (edge.left.x <= places[i] && edge.right.x > places[i]) stack.emplace_back(edge.heightAt(middle), &edge);
        }
        std::ranges::sort(stack);
        auto ended = std::exchange(open, {});
        for (std::size_t floor = 0; floor + 1 < stack.size(); floor += 2) {
            const std::pair pair(stack[floor].second, stack[floor + 1].second);
            if (!open.insert(ended.extract(pair)).inserted) open[pair] = places[i];
        }
        for (const auto& [pair, from] : ended)
            pieces.push_back(trapezoidOf(*pair.first, *pair.second, from, places[i]));
    }
    return pieces;
}

/// Half-way through the polygon from the middle of `edge`, if that is less than `radius`.
std::optional<glm::dvec2> toMidline(const Edge& edge, const std::vector<Edge>& edges, double radius) {
    const glm::dvec2 normal = glm::normalize(glm::dvec2(-edge.line().y, edge.line().x));
    std::array<double, 2> nearest{2 * radius, 2 * radius};
    int ahead = 0;
    for (const Edge& other : edges) {
        const std::optional<double> t = other.meeting((edge.left + edge.right) / 2.0, normal);
        if (&other == &edge || !t) continue;
        ahead += *t > 0 ? 1 : 0;
        nearest[*t > 0 ? 1 : 0] = std::min(nearest[*t > 0 ? 1 : 0], std::abs(*t));
    }
    const double thickness = nearest[ahead % 2];
    if (thickness >= 2 * radius) return std::nullopt;
    return (ahead % 2 == 1 ? 0.5 : -0.5) * thickness * normal;
}

}  // namespace

std::vector<Piece> piecesOfPolygon(const Polygon& polygon, const Scale& scale) {
    std::vector<Edge> edges;
    for (glm::dvec2 previous = scale.toLattice(polygon.points.back()); const Point& point : polygon.points) {
        const glm::dvec2 corner = scale.toLattice(point);
        if (corner != previous)
            edges.push_back(previous.x < corner.x ? Edge{previous, corner} : Edge{corner, previous});
        previous = corner;
    }
    std::vector<Piece> pieces = trapezoidsOf(edges);
    const double radius = radiusInCells({}, {.cell = scale.cell});
    for (const Edge& edge : edges) {
        if (const auto shift = toMidline(edge, edges, radius))
            pieces.push_back({Piece::Kind::capsule, {edge.left + *shift, 0}, {edge.right + *shift, 0}, radius, alongZ});
    }
    return pieces;
}

}  // namespace flumen
