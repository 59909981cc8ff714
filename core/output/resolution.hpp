#pragma once
#include <optional>

#include "setup/plan.hpp"

namespace flumen {

/// The grid that would resolve a feature now `cells` across, or none if this one does. That takes ten cells, and two
/// across the feature's boundary layer, which is 1 / sqrt(Re) of it thick.
std::optional<Grid> gridToResolve(double cells, const Plan& plan);

}  // namespace flumen
