#pragma once
#include <fmt/format.h>
#include <glm/geometric.hpp>
#include <numbers>
#include "base/packing.hpp"
#include "importing/mesh_repair.hpp"
#include "scene/scene.hpp"

namespace flumen::lab {

/// Three for each triangle.
using Corners = std::vector<glm::vec3>;

inline Corners boxCorners(glm::vec3 low, glm::vec3 high) {
    Corners corners;
    for (int face = 0; face < 6; ++face) {
        for (const int corner : {0, 1, 3, 0, 3, 2}) {
            glm::vec3 part{};
            part[face / 2] = static_cast<float>(face % 2);
            part[(face / 2 + 2 - face % 2) % 3] = static_cast<float>(corner & 1);
            part[(face / 2 + 1 + face % 2) % 3] = static_cast<float>(corner >> 1);
            corners.push_back(low + part * (high - low));
        }
    }
    return corners;
}

/// Of radius 1, from its lowest ring up.
inline Corners sphereCorners(int rings) {
    Corners corners;
    Grid{rings, 2 * rings}.box().forEach([&](glm::ivec3 quad) {
        for (const int corner : {0, 3, 1, 0, 2, 3}) {
            const double up = std::numbers::pi * (quad.x + (corner & 1)) / rings;
            const double round = std::numbers::pi * (quad.y + (corner >> 1)) / rings;
            corners.emplace_back(std::sin(up) * std::cos(round), std::sin(up) * std::sin(round), -std::cos(up));
        }
    });
    return corners;
}

inline std::shared_ptr<const Model> modelOf(const Corners& corners) {
    return std::make_shared<const Model>(repairedMesh(corners, {}).model);
}

inline std::string binaryStl(const Corners& corners) {
    std::string bytes =
        std::string(80, ' ').append(bytesOf(std::array{static_cast<std::uint32_t>(corners.size() / 3)}));
    for (std::size_t i = 0; i < corners.size(); i += 3)
        bytes.append(12, '\0').append(bytesOf(std::span(corners).subspan(i, 3))).append(2, '\0');
    return bytes;
}

/// An ellipse of chord 1 and thickness 0.2, in Selig's order. Its area is that of a polygon of 40 sides.
inline std::vector<glm::dvec2> ellipsePoints() {
    std::vector<glm::dvec2> points;
    for (int i = 0; i <= 40; ++i)
        points.emplace_back(0.5 + 0.5 * std::cos(std::numbers::pi * i / 20), 0.1 * std::sin(std::numbers::pi * i / 20));
    return points;
}
inline const double ellipseArea = 20 * 0.5 * 0.1 * std::sin(std::numbers::pi / 20);

/// `row` is a format for x and y.
inline std::string rowsOf(std::span<const glm::dvec2> points, std::string_view row = "{:.6f} {:.6f}\n") {
    std::string text;
    for (const glm::dvec2 point : points) text += fmt::format(fmt::runtime(row), point.x, point.y);
    return text;
}

}  // namespace flumen::lab
