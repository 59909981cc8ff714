#pragma once
#include "compute/machine.hpp"

namespace flumen {

/// The bytes a second, read and written together, at which a kernel copies a buffer too large for any cache.
double measureCopyBandwidth(Machine& machine, const Device& device);

}  // namespace flumen
