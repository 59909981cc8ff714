#include "output/interpolation.hpp"

#include <array>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <numeric>

namespace flumen {
namespace {

bool isFluid(const FlowField& flow, glm::ivec2 cell) {
    return flow.rect().contains(cell.x, cell.y) && flow.at(cell.x, cell.y).isFluid();
}

glm::dvec3 valueAt(const FlowField& flow, glm::ivec2 cell) {
    const CellFlow& value = flow.at(cell.x, cell.y);
    return {value.ux, value.uy, value.excess};
}

glm::dvec2 offsetOf(glm::ivec2 cell, glm::dvec2 point) { return glm::dvec2(cell) + 0.5 - point; }

/// The fluid near `point` that can be reached from `seed` without crossing a wall.
std::vector<glm::ivec2> connectedFluid(const FlowField& flow, glm::ivec2 seed, glm::dvec2 point) {
    std::vector<glm::ivec2> cells{seed};
    for (std::size_t i = 0; i < cells.size(); ++i) {
        for (const glm::ivec2 step : {glm::ivec2{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
            const glm::ivec2 next = cells[i] + step;
            const bool near = glm::length(offsetOf(next, point)) < interpolationReach + 0.4;
            if (near && isFluid(flow, next) && std::ranges::count(cells, next) == 0) cells.push_back(next);
        }
    }
    return cells;
}

/// Least squares by Gram-Schmidt, lowest terms first, so that a term which the cells cannot settle is left out.
glm::dvec3 fitQuadratic(const FlowField& flow, const std::vector<glm::ivec2>& cells, glm::dvec2 point) {
    constexpr std::array<std::array<int, 2>, 6> powers{{{0, 0}, {1, 0}, {0, 1}, {2, 0}, {0, 2}, {1, 1}}};
    // Each polynomial is kept as its values at the cells, followed by its value at the point.
    using Polynomial = std::vector<double>;
    const auto dot = [](const Polynomial& a, const Polynomial& b) {
        return std::inner_product(a.begin(), a.end() - 1, b.begin(), 0.0);
    };
    std::vector<Polynomial> basis;
    glm::dvec3 fitted{};
    for (const auto [xPower, yPower] : powers) {
        Polynomial term;
        for (const glm::ivec2 cell : cells) {
            const glm::dvec2 offset = offsetOf(cell, point);
            term.push_back(std::pow(offset.x, xPower) * std::pow(offset.y, yPower));
        }
        term.push_back(xPower + yPower == 0 ? 1 : 0);
        for (const Polynomial& earlier : basis) {
            const double overlap = dot(term, earlier) / dot(earlier, earlier);
            for (std::size_t i = 0; i < term.size(); ++i) term[i] -= overlap * earlier[i];
        }
        const double norm = dot(term, term);
        if (norm < 1e-9) continue;
        for (std::size_t i = 0; i < cells.size(); ++i) fitted += term.back() * term[i] / norm * valueAt(flow, cells[i]);
        basis.push_back(std::move(term));
    }
    return fitted;
}

}  // namespace

std::optional<glm::dvec3> interpolate(const FlowField& flow, glm::dvec2 point) {
    const glm::ivec2 corner = glm::floor(point - 0.5);
    std::vector<glm::ivec2> around{corner, corner + glm::ivec2(1, 0), corner + glm::ivec2(0, 1), corner + 1};
    std::erase_if(around, [&](glm::ivec2 cell) { return !isFluid(flow, cell); });
    if (around.empty()) return std::nullopt;
    if (around.size() < 4) {
        const glm::ivec2 nearest =
            std::ranges::min(around, {}, [&](auto cell) { return glm::length(offsetOf(cell, point)); });
        return fitQuadratic(flow, connectedFluid(flow, nearest, point), point);
    }
    glm::dvec3 sum{};
    for (const glm::ivec2 cell : around) {
        const glm::dvec2 weight = 1.0 - glm::abs(offsetOf(cell, point));
        sum += weight.x * weight.y * valueAt(flow, cell);
    }
    return sum;
}

}  // namespace flumen
