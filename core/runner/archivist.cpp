#include "runner/archivist.hpp"
#include "base/system.hpp"
#include "output/checkpoint.hpp"
#include "runner/headless_run.hpp"

namespace flumen {
namespace {

Notice outcomeOf(const std::string& path, const std::function<void()>& save) {
    try {
        save();
        return {.text = "Saved " + path, .isGoodNews = true};
    } catch (const DeviceError&) {
        throw;
    } catch (const std::exception& error) {
        return {describe(error)};
    }
}

}  // namespace

void Archivist::follow(const Controls& controls, const std::shared_ptr<const Scene>& scene, Simulation& simulation) {
    const int dimensions = scene->grid.dimensions();
    for (const Errand& errand : controls.errands) {
        if (errand.number <= m_lastErrand) continue;
        const Notice notice = outcomeOf(errand.path, [&] {
            if (errand.kind == Errand::Kind::checkpoint) return saveCheckpoint(errand, simulation);
            Results results(errand.path, dimensions, 0);
            results.addFields(simulation);
            results.addRows(simulation);
        });
        if (errand.kind != Errand::Kind::checkpoint || !notice.isGoodNews) m_notices.push_back(notice);
        m_lastErrand = errand.number;
    }

    const bool isNew = std::exchange(m_recordsTo, controls.recordsTo) != controls.recordsTo;
    if (m_recording && (isNew || m_recording->scene != scene || simulation.step() < m_recording->step)) endRecording();
    if (isNew && !m_recordsTo.empty()) m_recording = {m_recordsTo, scene, Results(m_recordsTo, dimensions, 0)};
    if (!m_recording) return;
    if (Notice notice = outcomeOf("", [&] { record(simulation); }); !notice.isGoodNews) {
        m_notices.emplace_back(std::move(notice)).endsRecording = true;
        outcomeOf("", [&] { m_recording->results.saveTables(); });
        m_recording.reset();
    }
}

void Archivist::saveCheckpoint(const Errand& errand, Simulation& simulation) {
    Solver& solver = simulation.solver();
    const Scene& running = solver.scene();
    if (errand.shown->grid != running.grid || errand.shown->method != running.method)
        throw Error("{} was not saved, since the scene had just changed.", errand.path);
    simulation.survey();  // a ruined flow is never kept
    const Scene scene = simulation.sceneToResume(*errand.shown);
    FlowToSave flow = FlowToSave::of(solver);
    // With no room for a copy, the flow waits for the file.
    if (planeBytes(solver.plan()) * running.grid.nx * (m_writing.size() + 1) > hostMemoryBytes() / 4) {
        for (const auto& earlier : m_writing) earlier.wait();
        m_notices.push_back(outcomeOf(errand.path, [&] { writeCheckpoint(errand.path, scene, flow); }));
        return;
    }
    flow.planes = [blocks = solver.readPlanes(running.grid.box().x)](Range) { return blocks; };
    // In turn, so that of two with one name the later stays.
    m_writing.emplace_back(
        std::async(std::launch::async, [path = errand.path, scene, flow, earlier = m_writing]() mutable {
            for (const auto& job : std::exchange(earlier, {})) job.wait();
            return outcomeOf(path, [&] { writeCheckpoint(path, scene, flow); });
        }));
}

void Archivist::record(Simulation& simulation) {
    Recording& recording = *m_recording;
    recording.step = simulation.step();
    const Seconds onScreen{recording.scene->viewing.pace * recording.scene->referenceTime().value};
    const auto isDue = [&](std::int64_t& next, double perSecond) {
        if (recording.step < next) return false;
        next = recording.step + stepsIn({onScreen.value / perSecond}, simulation.scale());
        return true;
    };
    if (isDue(recording.nextFields, 4)) recording.results.addFields(simulation);
    if (isDue(recording.nextRows, 30)) recording.results.addRows(simulation);
}

void Archivist::endRecording() {
    m_notices.emplace_back(outcomeOf(m_recording->folder, [&] { m_recording->results.saveTables(); })).endsRecording =
        m_recording->folder == m_recordsTo;
    m_recording.reset();
}

void Archivist::finish() {
    if (m_recording) endRecording();
    for (const auto& job : m_writing) job.wait();
}

std::vector<Notice> Archivist::takeNotices() {
    for (; isWriting() && m_writing.front().wait_for(WallTime()) == std::future_status::ready; m_writing.pop_front())
        m_notices.push_back(m_writing.front().get());
    return std::exchange(m_notices, {});
}

}  // namespace flumen
