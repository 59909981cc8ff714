#pragma once
#include "setup/plan.hpp"
#include "setup/solid_mask.hpp"

namespace flumen {

/// What comes back from a wall is bounced + ofArrived (arrived - bounced) + ofLeft (left - bounced) + push.
/// See WallLinks in kernels/contract.h.
struct Interpolation {
    float ofArrived = 0;
    float ofLeft = 0;
    float push = 0;
};

/// A link from a fluid cell that a body cuts.
struct WallLink {
    int y = 0;
    int q = 0;              ///< the population that comes back from the wall
    int body = -1;          ///< its index in the scene; negative in the rare case that none can be blamed
    float fraction = 0.5F;  ///< of the link at which the wall stands; a half where it cannot be interpolated
    glm::vec2 velocity{};   ///< of the surface there
    glm::ivec2 image{};     ///< from its cell to where the body sees that cell, across a periodic side

    [[nodiscard]] bool isPlain() const { return fraction == 0.5F && velocity == glm::vec2(0); }
    [[nodiscard]] Interpolation interpolation() const;
    [[nodiscard]] double weight() const;
    /// In cells, on the body's side of any periodic side that the link crosses.
    [[nodiscard]] glm::dvec2 wallPoint(int x) const;
    bool operator==(const WallLink&) const = default;
};

/// The links of each of `planes`, in the order of their rows and directions.
std::vector<std::vector<WallLink>> findWallLinks(const Plan& plan, const SolidMask& mask,
                                                 const std::vector<Body>& bodies, Range planes);

}  // namespace flumen
