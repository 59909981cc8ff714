#pragma once
#include "solver/solver.hpp"
#include "tracing/dye.hpp"

namespace flumen {

/// What the window wants to see of the flow.
struct View {
    std::array<std::optional<Sampling>, 3>
        slices;  ///< by the axis that each lies across; a 2D flow is the one across z
    bool wantsVolume = false;
    std::optional<double> vortexLevel;  ///< as in Viewing
    int mostVortexQuads = 1 << 19;      ///< beyond about one to a pixel, more would show nothing
    bool wantsDye = false;
    bool wantsTracers = false;
    std::optional<glm::ivec3> inspectedCell;

    bool operator==(const View&) const = default;
};

/// A view's pictures, all of one step. Those that were not asked for are null.
struct Sights {
    std::array<std::shared_ptr<const Picture>, 3> slices;
    std::shared_ptr<const Picture> volume;
    std::shared_ptr<const Picture> vortices;
    std::shared_ptr<const Picture> tracers;  ///< as Tracers::specks() has them
    std::shared_ptr<const DyePicture> dye;

    /// None for a slab that is in no picture.
    [[nodiscard]] std::optional<DisplayPath> pathOf(int slab) const;
    bool operator==(const Sights&) const = default;
};

/// Takes a view's pictures, as finely as the devices can afford at every frame.
class Viewer {
public:
    explicit Viewer(TextureLender lend) : m_lend(std::move(lend)) {}

    Sights look(Solver& solver, const View& view);

private:
    Sights takePictures(Solver& solver, const View& view);
    std::shared_ptr<const Picture> lookForVortices(Solver& solver, double level, int mostQuads);

    TextureLender m_lend;
    int m_vortexStride = 1;
};

}  // namespace flumen
