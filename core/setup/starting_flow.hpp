#pragma once
#include "lattice/flow_field.hpp"
#include "setup/plan.hpp"
#include "setup/solid_mask.hpp"

namespace flumen {

/// The scene's initial flow in the fluid cells of `box`.
FlowField initialFlow(const Scene& scene, const Plan& plan, const SolidMask& mask, const CellBox& box);

/// The flow to put into cells that were solid in `before` and are not in `mask`; the others are left unmarked.
/// They start at rest, at the density of the nearest fluid, so that no pressure wave sets off from them.
FlowField flowForFreedCells(const FlowField& before, const SolidMask& mask);

/// Marks in `changes` the cells of `before` that move across a gap one cell wide, with that motion taken out. Between
/// two plain walls it would turn back at every step for ever, and pass for a force.
void stillNarrowGaps(const Plan& plan, const SolidMask& mask, const FlowField& before, FlowField& changes);

}  // namespace flumen
