#include "cli/run_output.hpp"
#include "base/files.hpp"
#include "cli/printing.hpp"
#include "output/checkpoint.hpp"
#include "runner/headless_run.hpp"
#include "runner/health.hpp"
#include "saving/keepsakes.hpp"

namespace flumen {
namespace {

constexpr auto unfinishedVideo = "flow.part.mp4";

void checkWritable(const std::filesystem::path& path) {
    try {
        const NewFile neverCommitted(path);
    } catch (const Error& failure) {
        throw InputError("{}", failure.what());
    }
}

}  // namespace

bool RunOutput::Schedule::isDueAt(std::int64_t step) {
    if (step < next) return false;
    next = origin + roundUp(step + 1 - origin, interval);
    return true;
}

RunOutput::RunOutput(const Invocation& invocation, const Scene& scene, Simulation& simulation, std::int64_t firstStep,
                     std::int64_t lastStep)
    : m_invocation(invocation),
      m_scene(scene),
      m_simulation(simulation),
      m_nextCheckpoint(after(Clock::now(), invocation.checkpointEvery)) {
    if (const std::string& path = invocation.checkpoint; !path.empty()) {
        checkWritable(path);
        if (std::filesystem::exists(path) && (extensionOf(path) == ".toml" || path == invocation.subject) &&
            !Checkpoint::isAt(path))
            throw InputError("--checkpoint {} would replace a scene. Choose another name.", path);
    }
    if (invocation.out.empty()) return;
    checkWritable(m_folder / "flow.pvd");
    m_results.emplace(m_folder, scene.grid.dimensions(), firstStep);

    const auto steps = static_cast<double>(lastStep - firstStep);
    const double reference = simulation.scale().toLattice(scene.referenceTime());
    const double fieldsInAGibibyte =
        1024.0 * mebibyte / VtkSeries::bytesPerCell / static_cast<double>(scene.grid.cells());
    m_fields =
        scheduleOf(invocation.fieldsEvery, firstStep, steps / std::clamp(std::floor(fieldsInAGibibyte), 1.0, 10.0));
    // The start is left out where there is room for only the end.
    if (fieldsInAGibibyte < 2 && !invocation.fieldsEvery) m_fields.isDueAt(firstStep);
    m_rows = scheduleOf(invocation.rowsEvery, firstStep,
                        invocation.untilSteady ? reference / 8 : std::clamp(reference / 8, steps / 5000, steps / 10));
    m_frames =
        scheduleOf({}, firstStep, std::min(reference * scene.viewing.pace, steps / 2) / Encoder::framesPerSecond);
}

RunOutput::Schedule RunOutput::scheduleOf(std::optional<Seconds> given, std::int64_t firstStep,
                                          double usualSteps) const {
    // FP16 rounds once a pass, so a stop within one would change the flow.
    const int unit = m_scene.method.precision == Precision::fp16 ? m_simulation.stepsPerPass() : 1;
    const double steps = std::clamp<double>(given ? m_simulation.scale().toLattice(*given) : std::ceil(usualSteps), 1,
                                            HeadlessRun::endless);
    return {given ? 0 : firstStep - firstStep % unit, roundUp<std::int64_t>(std::llround(steps), unit)};
}

bool RunOutput::attempt(const std::function<void()>& save) {
    try {
        save();
        return true;
    } catch (const DeviceError&) {
        throw;
    } catch (const Diverged&) {
        throw;
    } catch (const Error& failure) {
        m_hasFailed = true;
        if (std::exchange(m_lastFailure, failure.what()) != failure.what()) printMessage(failure.what());
        return false;
    }
}

void RunOutput::saveResults(const std::function<void()>& save) {
    if (!m_results || attempt(save)) return;
    try {
        m_results->saveTables();
    } catch (const Error&) {
        // The first failure has been told.
    }
    m_results.reset();
}

void RunOutput::saveCheckpoint() {
    if (m_invocation.checkpoint.empty() || hasCheckpointOfNow()) return;
    m_simulation.survey();  // a ruined flow is never kept
    saveResults([&] { m_results->saveTables(); });
    if (attempt([&] {
            writeCheckpoint(m_invocation.checkpoint, m_simulation.sceneToResume(m_scene),
                            FlowToSave::of(m_simulation.solver()));
        }))
        m_checkpointed = m_simulation.step();
    m_nextCheckpoint = after(Clock::now(), m_invocation.checkpointEvery);
}

QSize RunOutput::pictureSizeOr(int width) const {
    const glm::ivec2 size = m_invocation.pictureSize.value_or(glm::ivec2(width, 0));
    return {size.x, size.y};
}

QImage RunOutput::pictureBy(const FlowPainter& painter) {
    return painter.paint(m_simulation.solver(), gaugeExcess(m_simulation.solver(), m_simulation.survey().meanExcess));
}

void RunOutput::encode(const std::function<void()>& work) {
    m_makesVideo = attempt([&] {
        try {
            work();
        } catch (const Error& failure) {
            throw Error("The video {} ended early: {}.", (m_folder / unfinishedVideo).string(), failure.what());
        }
    });
    if (!m_makesVideo) m_encoder.reset();
}

void RunOutput::addFrame() {
    if (!m_videoPainter) m_videoPainter.emplace(m_simulation.solver(), pictureSizeOr(1280));
    const QImage frame = pictureBy(*m_videoPainter);
    encode([&] {
        if (!m_encoder) m_encoder.emplace(QString::fromStdString(m_folder / unfinishedVideo), frame.size(), "veryfast");
        m_encoder->add(frame);
    });
}

std::int64_t RunOutput::saveWhatIsDue() {
    const std::int64_t step = m_simulation.step();
    if (m_rows.isDueAt(step)) saveResults([&] { m_results->addRows(m_simulation); });
    if (m_fields.isDueAt(step)) saveResults([&] { m_results->addFields(m_simulation); });
    if (m_makesVideo && m_frames.isDueAt(step)) addFrame();
    if (Clock::now() >= m_nextCheckpoint) saveCheckpoint();
    return std::min(m_results ? std::min(m_rows.next, m_fields.next) : HeadlessRun::endless,
                    m_makesVideo ? m_frames.next : HeadlessRun::endless);
}

void RunOutput::saveLastStep() {
    saveCheckpoint();
    saveResults([&] {
        m_results->addRows(m_simulation);
        m_results->addFields(m_simulation);
        savePicture(m_folder / "flow.png", pictureBy(FlowPainter(m_simulation.solver(), pictureSizeOr(1920))));
    });
    if (m_makesVideo) addFrame();
}

void RunOutput::close() {
    saveResults([&] { m_results->saveTables(); });
    if (!m_encoder) return;
    encode([&] {
        m_encoder->finish();
        std::error_code failure;
        rename(m_folder / unfinishedVideo, m_folder / "flow.mp4", failure);
        if (failure) throw Error("{}", failure.message());
    });
}

}  // namespace flumen
