#pragma once
#include "setup/geometry.hpp"

namespace flumen {

/// A passage with fewer cells across than this has no profile to speak of.
constexpr int narrowestTrustedGap = 3;

/// Whether a cell is solid, or beyond a wall. Beyond another side, the cells go on as they are at that side, or wrap
/// round.
bool isWall(const Plan& plan, const SolidMask& mask, glm::ivec3 cell);

/// One cell in each passage that is too narrow to trust. A dead end, such as the wedge where two bodies meet, is none.
std::vector<glm::ivec3> findNarrowGaps(const Geometry& geometry);

}  // namespace flumen
