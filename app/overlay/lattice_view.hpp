#pragma once
#include "document/session.hpp"
#include "render/theme.hpp"
#include "render/viewpoint.hpp"

namespace flumen {

/// The cells of a 2D flow that is seen from near, their links, and the populations of the one that was clicked.
void layOutLattice(const Snapshot& snapshot, const Viewpoint& viewpoint, const Theme& theme);

}  // namespace flumen
