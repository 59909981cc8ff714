#pragma once
#include <cstdint>
#include <vector>

#include "setup/plan.hpp"
#include "setup/solid_mask.hpp"

namespace flumen {

/// What the kernels know of a cell; see kernels/contract.h.
using CellWord = std::int32_t;

/// The words of `box` as far as the mask tells them, laid out from its first cell. Planes beyond the grid wrap round if
/// it is periodic, or else are 0.
std::vector<CellWord> cellWords(const Plan& plan, const SolidMask& mask, const CellBox& box, PlaneLayout layout);

}  // namespace flumen
