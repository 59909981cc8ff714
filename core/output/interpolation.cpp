#include "output/interpolation.hpp"

#include <array>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <numeric>

namespace flumen {
namespace {

bool isFluid(const FlowField& flow, glm::ivec3 cell) { return flow.box().contains(cell) && flow.at(cell).isFluid(); }

glm::dvec4 valueAt(const FlowField& flow, glm::ivec3 cell) {
    const CellFlow& value = flow.at(cell);
    return {value.u, value.excess};
}

glm::dvec3 offsetOf(glm::ivec3 cell, glm::dvec3 point) { return centreOf(cell) - point; }

/// The fluid near `point` that can be reached from `seed` without crossing a wall.
std::vector<glm::ivec3> connectedFluid(const FlowField& flow, glm::ivec3 seed, glm::dvec3 point) {
    std::vector<glm::ivec3> cells{seed};
    for (std::size_t i = 0; i < cells.size(); ++i) {
        for (const glm::ivec3 step : allFaceSteps) {
            const glm::ivec3 next = cells[i] + step;
            const bool near = glm::length(offsetOf(next, point)) < interpolationReach + 0.4;
            if (near && isFluid(flow, next) && std::ranges::count(cells, next) == 0) cells.push_back(next);
        }
    }
    return cells;
}

/// Least squares by Gram-Schmidt, lowest terms first, so that a term which the cells cannot settle is left out.
glm::dvec4 fitQuadratic(const FlowField& flow, const std::vector<glm::ivec3>& cells, glm::dvec3 point) {
    constexpr std::array<std::array<int, 3>, 10> powers{
        {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {2, 0, 0}, {0, 2, 0}, {0, 0, 2}, {1, 1, 0}, {1, 0, 1}, {0, 1, 1}}};
    // Each polynomial is kept as its values at the cells, followed by its value at the point.
    using Polynomial = std::vector<double>;
    const auto dot = [](const Polynomial& a, const Polynomial& b) {
        return std::inner_product(a.begin(), a.end() - 1, b.begin(), 0.0);
    };
    std::vector<Polynomial> basis;
    glm::dvec4 fitted{};
    for (const auto [xPower, yPower, zPower] : powers) {
        Polynomial term;
        for (const glm::ivec3 cell : cells) {
            const glm::dvec3 offset = offsetOf(cell, point);
            term.push_back(std::pow(offset.x, xPower) * std::pow(offset.y, yPower) * std::pow(offset.z, zPower));
        }
        term.push_back(xPower + yPower + zPower == 0 ? 1 : 0);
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

std::optional<glm::dvec4> interpolate(const FlowField& flow, glm::dvec3 point) {
    const bool isFlat = flow.box().z.size() == 1;
    if (isFlat) point.z = 0.5;
    const CellBox corners = Grid{2, 2, isFlat ? 1 : 2}.box().shifted(glm::floor(point - 0.5));
    std::vector<glm::ivec3> around;
    corners.forEach([&](glm::ivec3 cell) {
        if (isFluid(flow, cell)) around.push_back(cell);
    });
    if (around.empty()) return std::nullopt;
    if (around.size() < corners.count()) {
        const glm::ivec3 nearest =
            std::ranges::min(around, {}, [&](auto cell) { return glm::length(offsetOf(cell, point)); });
        return fitQuadratic(flow, connectedFluid(flow, nearest, point), point);
    }
    glm::dvec4 sum{};
    for (const glm::ivec3 cell : around) {
        const glm::dvec3 weight = 1.0 - glm::abs(offsetOf(cell, point));
        sum += weight.x * weight.y * weight.z * valueAt(flow, cell);
    }
    return sum;
}

}  // namespace flumen
