#include "solver/solver.hpp"

#include <cmath>

#include "base/parallel.hpp"
#include "setup/gaps.hpp"
#include "setup/starting_flow.hpp"
#include "solver/kernel_inputs.hpp"

namespace flumen {
namespace {

constexpr std::size_t mostBodiesSampled = 64;
constexpr std::size_t mostSamplesKept = 4096;

Plan planThatFits(const Scene& scene, const Machine& machine, const Arrangement& arrangement, const Plan* made) {
    budgetMemory(machine, sketchPlan(scene), arrangement);
    return made != nullptr ? *made : makePlan(scene);
}

/// Some tens of samples to a period of shedding, in whole passes.
int sampleIntervalOf(const Scene& scene, const Plan& plan) {
    const int unit = roundUp(mostStepsPerPass, usualStepsPerPass(plan));
    return unit * static_cast<int>(std::clamp(plan.scale.toLattice(scene.referenceTime()) / 8 / unit, 1.0, 32.0));
}

void add(std::vector<FixedSum>& total, const std::vector<FixedSum>& part) {
    total.resize(part.size());
    std::ranges::transform(total, part, total.begin(), std::plus());
}

std::vector<LatticeLoad> loadsFrom(std::span<const FixedSum> sums) {
    std::vector<LatticeLoad> loads;
    for (; !sums.empty(); sums = sums.subspan(kernel::LOAD_PARTS)) {
        LatticeLoad& load = loads.emplace_back();
        for (const int axis : allAxes) {
            load.force[axis] = fromFixedPoint(sums[axis]);
            load.torque[axis] = fromFixedPoint(sums[3 + axis]);
        }
    }
    return loads;
}

}  // namespace

Solver::Solver(Machine& machine, Scene scene, const Arrangement& arrangement, const Plan* plan)
    : m_scene(std::move(scene)),
      m_plan(planThatFits(m_scene, machine, arrangement, plan)),
      m_geometry(m_plan, m_scene.bodies),
      m_history(m_plan),
      m_chain(machine, m_geometry) {
    m_chain.arrange(arrangement);
    if (!m_scene.checkpoint) writeInitialFlow();
}

void Solver::writeInitialFlow() {
    if (!m_scene.initialVelocity && !m_scene.initialPressure) return;
    // Formulas are slow beside a GPU, so every core works out a band.
    onEveryCore(
        m_plan.grid.bands(),
        [this](const CellBox& band) {
            return [this, band] { return initialFlow(m_scene, m_plan, m_geometry.mask(), band); };
        },
        [this](FlowField flow) { writeFlow(std::move(flow)); });
}

void Solver::forgetHistory() {
    m_massKeeper.reset();
    m_loadHistory.clear();
    m_ruin.reset();
}

void Solver::restart() {
    Jobs jobs;
    for (const auto& driver : m_chain.drivers()) jobs.start(*driver, &Slab::fillAtRest);
    m_chain.finish(jobs);
    m_step = 0;
    forgetHistory();
    writeInitialFlow();
}

void Solver::resume(FlowField flow, std::int64_t step) {
    writeFlow(std::move(flow));
    goOnFrom(step, {});
}

void Solver::goOnFrom(std::int64_t step, const std::vector<FixedSum>& masses) {
    m_step = step;
    forgetHistory();
    if (!masses.empty()) m_massKeeper.emplace(m_chain, m_geometry).takeOver(masses);
}

std::vector<Activity> Solver::advance(int steps) {
    if (!m_massKeeper) m_massKeeper.emplace(m_chain, m_geometry);
    const WallTime stoodStill = m_chain.stoodStill();
    std::vector<Activity> activities(m_chain.drivers().size());
    for (int left = steps; left > 0;) {
        const int untilKept =
            m_massKeeper->isIdle() ? steps + 1 : MassKeeper::interval - static_cast<int>(m_step % MassKeeper::interval);
        runBatch(std::min(left, untilKept), activities);
        if (left >= untilKept) m_massKeeper->restore(m_chain);
        left -= untilKept;
    }
    for (std::size_t i = 0; i < activities.size() && m_chain.stoodStill() == stoodStill; ++i) {
        m_chain.drivers()[i]->stepTime = activities[i].busy() / steps;
    }
    return activities;
}

void Solver::runBatch(int steps, std::vector<Activity>& activities) {
    const auto batch = std::make_shared<const Batch>(
        Batch{.firstStep = m_step,
              .history = m_history.rows(m_step, steps),
              .constants = constantsOf(m_plan),
              .haloDepth = m_chain.arrangement().haloDepth,
              .sampledBodies = static_cast<int>(std::min(m_scene.bodies.size(), mostBodiesSampled)),
              .sampleInterval = sampleIntervalOf(m_scene, m_plan)});
    Jobs jobs;
    std::vector<std::shared_ptr<BatchResult>> results;
    for (const auto& driver : m_chain.drivers()) {
        results.push_back(jobs.ask(
            *driver, [batch, throttle = driver->throttle](Slab& slab) { return slab.advance(*batch, throttle); }));
    }
    m_chain.finish(jobs, steps);

    std::vector<FixedSum> sums;
    for (std::size_t i = 0; i < results.size(); ++i) {
        activities[i].append(results[i]->activity);
        add(sums, results[i]->loads);
        const kernel::Alarm& alarm = results[i]->alarm;
        if (alarm.step == 0 || (m_ruin && m_ruin->step < m_step + alarm.step)) continue;
        m_ruin = {m_step + alarm.step - 1, m_plan.grid.wrap({alarm.x, alarm.y, alarm.z})};
    }
    std::span<const FixedSum> rest = sums;
    const std::size_t perSample = std::size_t{kernel::LOAD_PARTS} * batch->sampledBodies;
    for (std::int64_t step = m_step + batch->stepsToSample(0); !rest.empty(); step += batch->sampleInterval) {
        m_loadHistory.push_back({step, loadsFrom(rest.first(perSample))});
        if (m_loadHistory.size() > mostSamplesKept) m_loadHistory.pop_front();
        rest = rest.subspan(perSample);
    }
    m_step += steps;
}

std::vector<LatticeLoad> Solver::measureLoads() {
    const int bodies = static_cast<int>(m_scene.bodies.size());
    std::vector<FixedSum> sums;
    for (const auto& part : m_chain.askAll([bodies](Slab& slab) { return slab.measureLoads(bodies); }))
        add(sums, *part);
    return loadsFrom(sums);
}

void Solver::setViscosity(SquareMetresPerSecond viscosity) {
    const double wanted = m_plan.scale.toLattice(viscosity);
    if (std::exchange(m_plan.viscosity, wanted) != wanted) m_loadHistory.clear();
}

void Solver::setAcceleration(Acceleration acceleration) {
    m_scene.acceleration = acceleration;
    m_plan.force = m_plan.scale.toLattice(acceleration);
}

void Solver::setBodies(const std::vector<Body>& bodies) {
    if (bodies == m_scene.bodies) return;
    const CellBox changed = changedCells(m_scene.bodies, bodies, m_plan.grid, m_plan.scale);
    m_scene.bodies = bodies;
    m_loadHistory.clear();
    m_geometry.setBodies(bodies, changed);
    m_surfaces.reset();
    m_narrowGaps.reset();
    if (changed.empty()) return;
    const FlowField before = readFlow(changed.grown(1, m_plan.grid.dimensions()).within(m_plan.grid.box()));
    m_massKeeper.reset();
    m_chain.followGeometry(changed);
    FlowField changes = flowForFreedCells(before, m_geometry.mask());
    stillNarrowGaps(m_plan, m_geometry.mask(), before, changes);
    writeFlow(std::move(changes));
}

SavedFlow Solver::save() { return {m_step, m_scene.bodies, m_chain.read(m_plan.grid.box().x), m_massKeeper}; }

void Solver::restore(const SavedFlow& saved) {
    setBodies(saved.bodies);
    m_chain.write(saved.blocks);
    m_step = saved.step;
    forgetHistory();
    m_massKeeper = saved.massKeeper;
}

const std::vector<Surface>& Solver::surfaces() {
    if (!m_surfaces) m_surfaces = surfacesOf(m_geometry);
    return *m_surfaces;
}

const std::vector<glm::ivec3>& Solver::narrowGaps() {
    if (!m_narrowGaps) m_narrowGaps = findNarrowGaps(m_geometry);
    return *m_narrowGaps;
}

void Solver::writeFlow(FlowField flow) {
    const auto shared = std::make_shared<const FlowField>(std::move(flow));
    Jobs jobs;
    for (const auto& driver : m_chain.drivers()) {
        const CellBox part = shared->box().with(0, shared->box().x.within(driver->spec.planes));
        if (part.empty()) continue;
        jobs.start(*driver, [shared, part](Slab& slab) {
            slab.writeFlow(part, {&shared->at(part.first()), part.count()});
        });
    }
    m_chain.finish(jobs);
}

std::vector<double> Solver::readPopulations(glm::ivec3 cell) {
    for (auto& found : m_chain.askAll([cell, precision = m_plan.method.precision](Slab& slab) {
             return slab.readPopulations(cell, precision);
         })) {
        if (!found->empty()) return std::move(*found);
    }
    return {};
}

Survey Solver::survey(bool withChecksum) {
    kernel::Tally total = kernel::emptyTally();
    for (const auto& tallies : m_chain.askAll([withChecksum](Slab& slab) { return slab.survey(withChecksum); })) {
        for (const kernel::Tally& tally : *tallies) kernel::merge(&total, tally);
    }
    if (total.fluidCells == 0) return {};
    if (!m_ruin && total.ruinedCell >= 0) {
        const std::int64_t line = total.ruinedCell / m_plan.grid.ny;
        m_ruin = {m_step, {line / m_plan.grid.nz, total.ruinedCell % m_plan.grid.ny, line % m_plan.grid.nz}};
    }
    const auto meanOf = [&](std::int64_t sum) {
        return std::ldexp(static_cast<double>(sum), -kernel::FIXED_POINT_BITS) / static_cast<double>(total.fluidCells);
    };
    return {.checksum = total.checksum,
            .fluidCells = total.fluidCells,
            .eddyCells = total.eddyCells,
            .brakedCells = total.brakedCells,
            .meanExcess = meanOf(total.excessSum),
            .meanVelocity = {meanOf(total.velocitySum[0]), meanOf(total.velocitySum[1]), meanOf(total.velocitySum[2])},
            .meanSpeedSquared = meanOf(total.speedSquaredSum),
            .lowestDensity = 1.0 + total.lowestExcess,
            .highestDensity = 1.0 + total.highestExcess,
            .topSpeed = std::sqrt(total.topSpeedSquared),
            .ruin = m_ruin};
}

}  // namespace flumen
