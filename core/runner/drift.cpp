#include "runner/drift.hpp"

namespace flumen {

void Drift::carry(Solver& solver, const Edits& edits) {
    const Plan& plan = solver.plan();
    if (const std::pair of(&solver.geometry(), edits.draft.bodies); std::exchange(m_wallsOf, of) != of || !m_walls)
        m_walls.emplace(solver.geometry());
    constexpr double mostSamples = 400'000;
    const Sampling samples{
        plan.grid.box(), static_cast<int>(std::ceil(std::sqrt(static_cast<double>(plan.grid.cells()) / mostSamples)))};
    const std::int64_t steps = std::max<std::int64_t>(solver.step() - std::exchange(m_step, solver.step()), 0);
    const Current current(*m_walls, samples, solver.readSamples(samples), steps);

    if (edits.view.wantsTracers) {
        m_tracers.carry(current);
        const auto specks = std::make_shared<const std::vector<glm::vec4>>(m_tracers.specks());
        constexpr int width = 64;
        m_tracerPicture = std::make_shared<const Picture>(Picture{
            .width = width, .patches = {{.rows = {0, Tracers::count / width}, .texels = {specks, specks->data()}}}});
    }
    if (!dye) return;
    const std::optional<Seconds> life = m_scene.viewing.dyeLife;
    if (steps > 0)
        dye->carry(current, life ? static_cast<float>(std::exp(-current.steps() / plan.scale.toLattice(*life))) : 1);
    for (const DyeRake& rake : edits.draft.instruments->dyeRakes) dye->letOut(rake, current);
    for (const Touch& touch : std::exchange(m_unpainted, {})) {
        dye->paint(plan.scale.toLattice(touch.from), plan.scale.toLattice(touch.to),
                   static_cast<float>(plan.scale.toLattice(touch.radius)), touch.kind == Touch::Kind::firstDye ? 1 : -1,
                   *m_walls);
    }
    m_dyePicture = std::make_shared<const DyePicture>(dye->picture());
}

void Drift::look(Solver& solver, const Edits& edits, Sights& sights) {
    if (m_scene.grid.dimensions() == 3) return m_unpainted.clear();
    const bool startsDye = !dye && (edits.view.wantsDye || m_scene.viewing.startingDye || !m_unpainted.empty());
    if (startsDye) dye.emplace(m_scene.grid).fill(m_scene.viewing.startingDye, solver.plan().scale);
    if (startsDye || (!dye && !edits.view.wantsTracers)) m_step = solver.step();
    if (!dye && !edits.view.wantsTracers) return;

    const Clock::time_point start = Clock::now();
    if (start >= m_next || startsDye || solver.step() <= m_step) {
        carry(solver, edits);
        m_next = after(Clock::now(), 2 * since(start));  // which leaves the flow two thirds of the time
    }
    if (edits.view.wantsDye) sights.dye = m_dyePicture;
    if (edits.view.wantsTracers) sights.tracers = m_tracerPicture;
}

}  // namespace flumen
