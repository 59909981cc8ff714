#pragma once
#include "lattice/velocity_set.hpp"
#include "setup/plan.hpp"
#include "setup/solid_mask.hpp"

namespace flumen {

/// A link from a fluid cell that a body cuts.
struct WallLink {
    int y = 0;
    int z = 0;
    int q = 0;              ///< the population that comes back from the wall
    int body = -1;          ///< its index in the scene; negative in the rare case that none can be blamed
    float fraction = 0.5F;  ///< of the link at which the wall stands; a half where it cannot be interpolated
    glm::vec3 velocity{};   ///< of the surface there
    glm::ivec3 image{};     ///< from its cell to where the body sees that cell, across a periodic side

    [[nodiscard]] bool isPlain() const { return fraction == 0.5F && velocity == glm::vec3(0); }
    [[nodiscard]] glm::ivec3 cell(int x) const { return {x, y, z}; }
    /// Orders links as their cells are stored.
    [[nodiscard]] std::pair<int, int> place() const { return {z, y}; }
    [[nodiscard]] kernel::Interpolation interpolation(const VelocitySet& set) const;
    /// In cells, on the body's side of any periodic side that the link crosses.
    [[nodiscard]] glm::dvec3 wallPoint(int x, const VelocitySet& set) const;
    bool operator==(const WallLink&) const = default;
};

/// The links of each of `planes`, in the order of their cells and directions.
std::vector<std::vector<WallLink>> findWallLinks(const Plan& plan, const SolidMask& mask,
                                                 const std::vector<Body>& bodies, Imprints& imprints, Range planes);

}  // namespace flumen
