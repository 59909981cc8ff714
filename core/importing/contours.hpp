#pragma once
#include "importing/model.hpp"

namespace flumen {

/// Values at the centres of pixels, row by row from the bottom. Solid is where they are positive.
struct Solidity {
    /// That of an empty pixel, and minus that of a solid one.
    static constexpr float none = -127.5F;

    glm::ivec2 size{};
    std::vector<float> values;
};

/// By marching squares, in pixels. Solid pixels that touch at a corner are joined. It gives up just past mostFacets.
std::vector<Model::Edge> contoursOf(const Solidity& solidity);

}  // namespace flumen
