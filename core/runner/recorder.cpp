#include "runner/recorder.hpp"

namespace flumen {
namespace {

constexpr std::size_t mostProbes = 8;
constexpr std::size_t mostBodies = 4;
constexpr std::size_t usualRows = 600;

/// About ten periods of a cylinder's shedding.
Seconds spanOf(const Solver& solver) { return {60 * solver.scene().referenceTime().value}; }

}  // namespace

void Recorder::Track::add(Seconds time, glm::dvec4 values, Seconds span) {
    while (!rows.empty() && rows.back().time >= time) rows.pop_back();
    if (!rows.empty() && time.value - rows.back().time.value < span.value / 2 / usualRows) return;
    rows.push_back({time, values});
    while (rows.size() > 2 * usualRows ||
           (rows.size() > usualRows / 4 && rows.front().time.value < time.value - span.value))
        rows.pop_front();
}

Curve Recorder::Track::curveOf(int part) const {
    Curve curve;
    for (const Row& row : rows) curve.emplace_back(row.time.value, row.values[part]);
    return curve;
}

Recorder::Track Recorder::takeTrack(std::vector<Track>& tracks, const std::string& name, Point place) {
    const auto found =
        std::ranges::find_if(tracks, [&](const Track& track) { return track.name == name && track.place == place; });
    return found != tracks.end() ? std::move(*found) : Track{name, place};
}

void Recorder::readProbes(Solver& solver) {
    const std::span<const Probe> all = solver.scene().probes;
    const Seconds now = solver.plan().scale.time(static_cast<double>(solver.step()));
    std::vector<Track> former = std::exchange(m_probes, {});
    for (const Probe& probe : all.last(std::min(all.size(), mostProbes))) {
        Track& track = m_probes.emplace_back(takeTrack(former, probe.name, probe.at));
        if (const auto reading = readProbe(solver, probe.at, m_gauge))
            track.add(now, {reading->velocity.value, reading->pressure.value}, spanOf(solver));
    }
}

void Recorder::readLoads(Solver& solver, const Observation& seen) {
    m_gauge = seen.gauge;
    const Scale& scale = solver.plan().scale;
    const Seconds now = scale.time(static_cast<double>(solver.step()));
    std::vector<Track> former = std::exchange(m_bodies, {});
    for (std::size_t i = 0; i < seen.bodies.size(); ++i) {
        // The scene's first, and the last that were drawn.
        const BodyReading& body = seen.bodies[i];
        if (!body.isWetted || (i > 0 && i + mostBodies <= seen.bodies.size())) continue;
        Track& track = m_bodies.emplace_back(takeTrack(former, body.name, {}));
        std::erase_if(track.rows, [&](const Row& row) { return row.time > now; });
        const std::vector<Coefficients> history =
            coefficientHistory(solver, body.index, solver.surfaces()[body.index], m_gauge);
        for (std::size_t sample = 0; sample < history.size(); ++sample) {
            const Seconds time = scale.time(static_cast<double>(solver.loadHistory()[sample].step));
            if (track.rows.empty() || time > track.rows.back().time)
                track.add(time, {history[sample].drag, history[sample].lift, 0, 0}, spanOf(solver));
        }
    }
}

std::vector<Signal> Recorder::histories(int dimensions) const {
    std::vector<Signal> all;
    for (const Track& body : m_bodies)
        all.push_back({"Drag and lift of " + body.name, "", {{"Cl", body.curveOf(1)}, {"Cd", body.curveOf(0)}}});
    for (const Track& probe : m_probes) {
        Signal& velocity = all.emplace_back(
            Signal{"Velocity at " + probe.name, "m/s", {{"v", probe.curveOf(1)}, {"u", probe.curveOf(0)}}});
        if (dimensions == 3) velocity.parts.emplace_back("w", probe.curveOf(2));
        all.push_back({"Pressure at " + probe.name, "Pa", {{"p", probe.curveOf(3)}}});
    }
    return all;
}

}  // namespace flumen
