#include "runner/results.hpp"
#include <fmt/format.h>

namespace flumen {
namespace {

/// Of the parts along these axes, each after a comma.
std::string cellsOf(glm::dvec3 vector, Range axes) {
    std::string cells;
    for (int axis = axes.first; axis < axes.end; ++axis) cells += fmt::format(",{:.9g}", vector[axis]);
    return cells;
}

std::string cellsOf(const BodyReading& body, int dimensions) {
    const Coefficients& coefficients = body.coefficients;
    return cellsOf(body.force.value, {0, dimensions}) + cellsOf(body.torque.value, {dimensions == 2 ? 2 : 0, 3}) +
           cellsOf({coefficients.drag, coefficients.lift, coefficients.side}, {0, dimensions});
}

}  // namespace

Results::Results(const std::filesystem::path& folder, int dimensions, std::int64_t firstStep)
    : m_fields(folder, firstStep),
      m_probes(folder / "probes.csv",
               dimensions == 2 ? "time (s),probe,x (m),y (m),u (m/s),v (m/s),pressure (Pa)"
                               : "time (s),probe,x (m),y (m),z (m),u (m/s),v (m/s),w (m/s),pressure (Pa)",
               firstStep),
      m_forces(folder / "forces.csv",
               dimensions == 2
                   ? "time (s),body,force x (N/m),force y (N/m),torque (N m/m),drag coefficient,lift coefficient"
                   : "time (s),body,force x (N),force y (N),force z (N),torque x (N m),torque y (N m),torque z (N "
                     "m),drag coefficient,lift coefficient,side coefficient",
               firstStep),
      // Its row for a step is of the time before that, which a resumed run has not seen.
      m_devices(folder / "devices.csv",
                "time (s),slab,device,share (%),speed (MLUPS),compute (%),transfer (%),wait (%),simulated throttle (%)",
                firstStep + (firstStep > 0 ? 1 : 0)) {}

void Results::addFields(Simulation& simulation) {
    if (simulation.step() <= m_lastFields) return;
    m_fields.add(simulation.solver(), gaugeExcess(simulation.solver(), simulation.survey().meanExcess));
    m_lastFields = simulation.step();
}

void Results::addRows(Simulation& simulation) {
    const std::int64_t step = simulation.step();
    if (step <= m_lastRows) return;
    Solver& solver = simulation.solver();
    const Observation seen = observe(solver, simulation.survey());
    const std::string time = fmt::format("{:.12g}", simulation.scale().time(static_cast<double>(step)).value);
    for (std::size_t i = 0; const std::optional<ProbeReading>& reading : seen.probes) {
        const Probe& probe = solver.scene().probes[i++];
        m_probes.add(
            step, fmt::format("{},{}{}{}", time, csvText(probe.name), cellsOf(probe.at.value, {0, seen.dimensions}),
                              reading ? fmt::format("{},{:.9g}", cellsOf(reading->velocity.value, {0, seen.dimensions}),
                                                    reading->pressure.value)
                                      : std::string(seen.dimensions + 1, ',')));
    }
    for (const BodyReading& body : seen.bodies) {
        if (body.isWetted) m_forces.add(step, time + ',' + csvText(body.name) + cellsOf(body, seen.dimensions));
    }
    if (const std::optional<Speed> speed = simulation.takeSpeedToRecord()) {
        for (int slab = 0; const MemberReport& line : simulation.describeTeam(*speed).members) {
            const Load& load = line.speed.load;
            m_devices.add(
                step, fmt::format("{},{},{},{:.2f},{:.1f},{:.1f},{:.1f},{:.1f},{:g}", time, slab++, csvText(line.name),
                                  100 * line.share, line.speed.mlups, 100 * (load.compute + load.throttle),
                                  100 * load.transfer, 100 * load.wait, 100 * line.member.throttle));
        }
    }
    m_lastRows = step;
    if (Clock::now() >= m_nextSave) saveTables();
}

void Results::saveTables() {
    const Clock::time_point start = Clock::now();
    for (const StepTable* table : {&m_probes, &m_forces, &m_devices}) table->save();
    m_nextSave = after(Clock::now(), std::max(WallTime(5), 100 * since(start)));
}

}  // namespace flumen
