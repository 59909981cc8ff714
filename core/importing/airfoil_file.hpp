#pragma once
#include "importing/shape_file.hpp"

namespace flumen {

/// Coordinates in Selig's order, once round, or in Lednicer's, one surface after the other. The order is told from the
/// points, since counts and blank lines are often wrong. Of several outlines it takes the first. `source` names the
/// text in messages.
ShapeFile parseAirfoil(std::string_view bytes, const std::string& source);

}  // namespace flumen
