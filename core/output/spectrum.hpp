#pragma once
#include "lattice/curve.hpp"

namespace flumen {

/// The amplitude at each frequency, up to a few times the strongest, of a signal whose times rise. Its mean is left
/// out.
Curve spectrumOf(const Curve& signal);

}  // namespace flumen
