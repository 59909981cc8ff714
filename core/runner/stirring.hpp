#pragma once
#include "runner/controls.hpp"

namespace flumen {

/// Drags the fluid along with the pointer, as a pair of eddies that squeezes none of it.
void stir(Solver& solver, const Touch& touch);

}  // namespace flumen
