#include "importing/contours.hpp"
#include <algorithm>
#include <cmath>

namespace flumen {
namespace {

float valueAt(const Solidity& solidity, glm::ivec2 pixel) {
    const bool isInside = pixel.x >= 0 && pixel.y >= 0 && pixel.x < solidity.size.x && pixel.y < solidity.size.y;
    return isInside ? solidity.values[static_cast<std::size_t>(pixel.y) * solidity.size.x + pixel.x] : Solidity::none;
}

/// The squares on both sides get the same point. It is rounded to few bits, which pack well.
glm::vec2 crossingBetween(const Solidity& solidity, glm::ivec2 solid, glm::ivec2 empty) {
    const float part = valueAt(solidity, solid) / (valueAt(solidity, solid) - valueAt(solidity, empty));
    return glm::vec2(solid) + 0.5F + std::clamp(std::round(part * 64), 1.F, 63.F) / 64 * glm::vec2(empty - solid);
}

}  // namespace

std::vector<Model::Edge> contoursOf(const Solidity& solidity) {
    std::vector<Model::Edge> edges;
    for (int y = -1; y < solidity.size.y && edges.size() <= mostFacets; ++y) {
        for (int x = -1; x < solidity.size.x; ++x) {
            const std::array<glm::ivec2, 4> corners{{{x, y}, {x + 1, y}, {x + 1, y + 1}, {x, y + 1}}};
            std::array<bool, 4> isSolid{};
            std::ranges::transform(corners, isSolid.begin(),
                                   [&](glm::ivec2 corner) { return valueAt(solidity, corner) > 0; });
            // Going round the square, an edge leads from where the solid is left to where it is next entered.
            for (int left = 0; left < 4; ++left) {
                int last = (left + 1) % 4;
                if (!isSolid[left] || isSolid[last]) continue;
                const glm::vec2 from = crossingBetween(solidity, corners[left], corners[last]);
                while (!isSolid[(last + 1) % 4]) last = (last + 1) % 4;
                edges.push_back({from, crossingBetween(solidity, corners[(last + 1) % 4], corners[last])});
            }
        }
    }
    return edges;
}

}  // namespace flumen
