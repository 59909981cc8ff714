#pragma once
#include "compute/machine.hpp"
#include "setup/geometry.hpp"
#include "solver/arrangement.hpp"

namespace flumen {

/// The size of a slab's storage.
struct StorageShape {
    Range reach;       ///< the planes that it can cover, halos included, before it needs new storage
    int capacity = 0;  ///< slots in its ring
};

/// The planes that a slab's passes may read.
Range planesRead(const SlabSpec& slab, int haloDepth);

/// Storage for each slab: with room for a second copy and for its cuts to move, if the devices have plenty, and
/// otherwise a tight ring. If even that does not fit, it throws an InputError that names a grid which would.
/// The tables of the walls count too, once they are known.
std::vector<StorageShape> budgetMemory(const Machine& machine, const Plan& plan, const Arrangement& arrangement,
                                       const Geometry* walls = nullptr);

}  // namespace flumen
