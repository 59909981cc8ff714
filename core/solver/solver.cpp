#include "solver/solver.hpp"

#include <cmath>

#include "setup/starting_flow.hpp"

namespace flumen {
namespace {

Scene checkedToFit(Scene scene, const Machine& machine, const Arrangement& arrangement) {
    budgetMemory(machine, scene.grid, arrangement);
    return scene;
}

}  // namespace

Solver::Solver(Machine& machine, Scene scene, const Arrangement& arrangement)
    : m_scene(checkedToFit(std::move(scene), machine, arrangement)),
      m_plan(makePlan(m_scene)),
      m_mask(m_plan.grid.rect(), m_scene.bodies, m_plan.scale),
      m_history(m_plan),
      m_chain(machine, m_plan, m_mask) {
    m_chain.arrange(arrangement);
    writeInitialFlow();
}

void Solver::writeInitialFlow() {
    if (!m_scene.initialVelocity && !m_scene.initialPressure) return;
    for (const CellRect& band : m_plan.grid.bands()) writeFlow(initialFlow(m_scene, m_plan.scale, m_mask, band));
}

void Solver::restart() {
    Jobs jobs;
    for (const auto& driver : m_chain.drivers()) jobs.start(*driver, &Slab::fillAtRest);
    m_chain.finish(jobs);
    m_step = 0;
    writeInitialFlow();
}

std::vector<Activity> Solver::advance(int steps) {
    const auto batch = std::make_shared<const Batch>(
        Batch{m_history.rows(m_step, steps), constantsOf(m_plan), m_chain.arrangement().haloDepth});
    Jobs jobs;
    std::vector<std::shared_ptr<Activity>> results;
    for (const auto& driver : m_chain.drivers()) {
        results.push_back(jobs.ask(
            *driver, [batch, throttle = driver->throttle](Slab& slab) { return slab.advance(*batch, throttle); }));
    }
    const WallTime stoodStill = m_chain.stoodStill();
    m_chain.finish(jobs, steps);
    m_step += steps;

    std::vector<Activity> activities;
    for (std::size_t i = 0; i < results.size(); ++i) {
        if (m_chain.stoodStill() == stoodStill) m_chain.drivers()[i]->stepTime = results[i]->busy() / steps;
        activities.push_back(std::move(*results[i]));
    }
    return activities;
}

void Solver::setViscosity(SquareMetresPerSecond viscosity) { m_plan.viscosity = m_plan.scale.toLattice(viscosity); }

void Solver::setBodies(const std::vector<Body>& bodies) {
    const CellRect changed = changedCells(m_scene.bodies, bodies, m_plan.grid, m_plan.scale);
    m_scene.bodies = bodies;
    if (changed.empty()) return;
    const FlowField before = readFlow(changed.grown(1).within(m_plan.grid.rect()));
    m_mask.paste(SolidMask(changed, bodies, m_plan.scale));
    uploadCells(changed);
    writeFlow(flowForFreedCells(before, m_mask));
}

void Solver::uploadCells(const CellRect& changed) {
    // A cell's word depends on its neighbours, which across a periodic side lie at the far end.
    const CellRect all = m_plan.grid.rect();
    CellRect touched = changed.grown(1);
    touched.y = m_plan.isPeriodic(1) && !all.y.contains(touched.y) ? all.y : touched.y.within(all.y);
    const int period = m_plan.grid.nx;
    const int turns = m_plan.isPeriodic(0) ? divideUp(mostStepsPerPass, period) + 1 : 0;

    Jobs jobs;
    for (const auto& driver : m_chain.drivers()) {
        for (int turn = -turns; turn <= turns; ++turn) {
            const CellRect rect{touched.x.shifted(turn * period).within(driver->storage.reach), touched.y};
            if (rect.empty()) continue;
            jobs.start(*driver, [rect, words = cellWords(m_plan, m_mask, rect, rect.y.size())](Slab& slab) {
                slab.writeCells(rect, words);
            });
        }
    }
    m_chain.finish(jobs);
}

SavedFlow Solver::save() { return {m_step, m_scene.bodies, m_chain.readAll()}; }

void Solver::restore(const SavedFlow& saved) {
    setBodies(saved.bodies);
    m_chain.write(saved.blocks);
    m_step = saved.step;
}

Picture Solver::picture(const Sampling& samples, const TextureLender& lend) {
    Picture picture{samples, {}};
    Jobs jobs;
    for (const auto& driver : m_chain.drivers()) {
        Patch patch{driver->spec.id, samples.within(driver->spec.planes)};
        if (patch.samples.rect.empty()) continue;
        if (lend) patch.texture = lend(driver->device(), patch.samples);
        if (patch.texture) {
            jobs.start(*driver, [part = patch.samples, image = cl::ImageGL(patch.texture->image, true)](Slab& slab) {
                slab.paintFlow(part, image);
            });
        } else {
            patch.values = jobs.ask(*driver, [part = patch.samples](Slab& slab) { return slab.readFlow(part); });
        }
        picture.patches.push_back(std::move(patch));
    }
    m_chain.finish(jobs);
    return picture;
}

FlowField Solver::readFlow(const CellRect& rect) {
    FlowField flow(rect);
    for (const Patch& patch : picture({rect}).patches) {
        std::ranges::copy(*patch.values, &flow.at(patch.samples.rect.x.first, rect.y.first));
    }
    return flow;
}

void Solver::writeFlow(FlowField flow) {
    const auto shared = std::make_shared<const FlowField>(std::move(flow));
    Jobs jobs;
    for (const auto& driver : m_chain.drivers()) {
        const CellRect part{shared->rect().x.within(driver->spec.planes), shared->rect().y};
        if (part.empty()) continue;
        jobs.start(*driver, [shared, part](Slab& slab) {
            slab.writeFlow(part, {&shared->at(part.x.first, part.y.first), part.count()});
        });
    }
    m_chain.finish(jobs);
}

Survey Solver::survey(bool withChecksum) {
    Jobs jobs;
    std::vector<std::shared_ptr<std::vector<kernel::Tally>>> results;
    for (const auto& driver : m_chain.drivers()) {
        results.push_back(jobs.ask(*driver, [withChecksum](Slab& slab) { return slab.survey(withChecksum); }));
    }
    m_chain.finish(jobs);

    kernel::Tally total = kernel::emptyTally();
    for (const auto& tallies : results) {
        for (const kernel::Tally& tally : *tallies) kernel::merge(&total, tally);
    }
    if (total.fluidCells == 0) return {};
    const double excessSum = std::ldexp(static_cast<double>(total.excessSum), -kernel::FIXED_POINT_BITS);
    return {.checksum = total.checksum,
            .fluidCells = total.fluidCells,
            .notFinite = total.notFinite,
            .meanExcess = excessSum / static_cast<double>(total.fluidCells),
            .lowestDensity = 1.0 + total.lowestExcess,
            .highestDensity = 1.0 + total.highestExcess,
            .topSpeed = std::sqrt(total.topSpeedSquared)};
}

}  // namespace flumen
