#pragma once
#include "runner/controls.hpp"
#include "tracing/tracers.hpp"

namespace flumen {

/// The dye and the tracers of a 2D scene. Dye is carried from when it is first wanted, or from the start if the scene
/// has any then.
class Drift {
public:
    /// It keeps `scene` by reference.
    explicit Drift(const Scene& scene) : m_scene(scene) {}

    void restart() { dye.reset(); }
    void paint(const Touch& touch) { m_unpainted.push_back(touch); }
    /// Carries them up to the solver's step, if that is worth its cost yet, and adds their pictures to `sights`.
    void look(Solver& solver, const Edits& edits, Sights& sights);

    std::optional<Dye> dye;

private:
    void carry(Solver& solver, const Edits& edits);

    const Scene& m_scene;
    Tracers m_tracers;
    std::optional<Walls> m_walls;
    std::pair<const Geometry*, std::shared_ptr<const std::vector<Body>>> m_wallsOf;
    std::vector<Touch> m_unpainted;
    std::int64_t m_step = 0;
    Clock::time_point m_next;
    std::shared_ptr<const DyePicture> m_dyePicture;
    std::shared_ptr<const Picture> m_tracerPicture;
};

}  // namespace flumen
