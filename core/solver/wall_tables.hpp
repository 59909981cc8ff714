#pragma once
#include "setup/surfaces.hpp"

namespace flumen {

/// The walls of some planes, laid out as kernels/contract.h says. Its size follows the surface, not the volume.
struct WallTables {
    std::vector<std::uint32_t> index;
    std::vector<kernel::Interpolation> links;
    std::vector<kernel::LoadTerm> terms;  ///< in groups, each of one body, and the bodies in order
    std::vector<int> groupStarts;         ///< and the end of the last
    std::vector<int> groupBodies;

    WallTables(const Geometry& geometry, Range planes);
    /// What those of these planes will take, or a little more.
    static std::size_t bytesFor(const Geometry& geometry, Range planes);
};

}  // namespace flumen
