#pragma once
#include "setup/geometry.hpp"

namespace flumen {

/// In lattice units.
struct LatticeLoad {
    glm::dvec3 force{};
    glm::dvec3 torque{};  ///< about the body's centre

    LatticeLoad operator+(const LatticeLoad& other) const { return {force + other.force, torque + other.torque}; }
    LatticeLoad operator*(double factor) const { return {force * factor, torque * factor}; }
    bool operator==(const LatticeLoad&) const = default;
};

/// The wetted surface of one body. Its load is the sum of its terms + ofSliding - perExcess x the gauge's excess
/// density.
struct Surface {
    CellBox cells;  ///< around the fluid that touches it; empty if none does
    LatticeLoad ofSliding{};
    LatticeLoad perExcess{};  ///< zero unless a wall or another body covers part of it
};

/// One for each body.
std::vector<Surface> surfacesOf(const Geometry& geometry);

/// Each body's terms, as far as their cells lie in `planes`. They come from the momentum that its links exchange, in
/// the form of Wen et al. (2014), which holds for a moving surface too.
std::vector<std::vector<kernel::LoadTerm>> loadTermsOf(const Geometry& geometry, Range planes);

}  // namespace flumen
