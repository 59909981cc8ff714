#pragma once
#include <array>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <optional>
#include <string>
#include <vector>

namespace flumen {

/// Of triangles, or of edges in an outline.
constexpr std::size_t mostFacets = 20'000'000;

/// The shape in a file, in the file's own units: a flat outline, or a mesh. Solid is what it winds round.
struct Model {
    using Edge = std::array<glm::vec2, 2>;
    using Triangles = std::vector<glm::uvec3>;

    std::string name;  ///< of its file
    std::vector<Edge> outline;
    std::vector<glm::vec3> vertices;
    Triangles walls;
    Triangles caps;    ///< they close the holes in the walls, and are no surface of their own
    Triangles sheets;  ///< they have no inside
    glm::dvec3 low{};
    glm::dvec3 high{};

    [[nodiscard]] bool isFlat() const { return !outline.empty(); }
    [[nodiscard]] double longestSide() const;
    /// Sets `low` and `high`. Returns whether it is finite, and more than a point.
    bool measure();
    bool operator==(const Model&) const = default;
};

/// All but its name, as text for a scene file.
std::string packed(const Model& model);
/// None if the text is damaged.
std::optional<Model> unpacked(std::string_view text);

}  // namespace flumen
