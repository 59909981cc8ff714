#pragma once
#include "setup/outline.hpp"

namespace flumen {

/// Upright trapezoids that fill it, by the even-odd rule where it crosses itself, and a capsule inside each edge where
/// it is too thin to block the flow.
std::vector<Piece> piecesOfPolygon(const Polygon& polygon, const Scale& scale);

}  // namespace flumen
