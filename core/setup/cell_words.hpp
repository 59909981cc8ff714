#pragma once
#include <cstdint>
#include <vector>

#include "setup/plan.hpp"
#include "setup/solid_mask.hpp"

namespace flumen {

/// What the kernels know of a cell; see kernels/contract.h.
using CellWord = std::uint16_t;

/// The words of `rect` as far as the mask tells them, with planes `pitch` apart. Planes beyond the box wrap round if it
/// is periodic, or else are 0.
std::vector<CellWord> cellWords(const Plan& plan, const SolidMask& mask, const CellRect& rect, int pitch);

}  // namespace flumen
