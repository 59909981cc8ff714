#include "cli/commands.hpp"
#include "cli/printing.hpp"
#include "cli/run_output.hpp"
#include "cli/run_progress.hpp"
#include "output/checkpoint.hpp"
#include "runner/headless_run.hpp"
#include "runner/health.hpp"

namespace flumen {
namespace {

struct Interruption {};

Scene sceneToRun(const Invocation& invocation) {
    const ProgressBar bar;
    const Progress progress = bar.following("reading");
    if (invocation.resume.empty()) return loadSceneOrCheckpoint(invocation.subject, invocation.settings, progress);
    const auto checkpoint = std::make_shared<const Checkpoint>(invocation.resume);
    return invocation.subject.empty()
               ? resumedWith(checkpoint, invocation.settings)
               : resumed(checkpoint, loadSceneOrCheckpoint(invocation.subject, invocation.settings, progress));
}

std::int64_t lastStepOf(const Invocation& invocation, std::int64_t firstStep, const Scale& scale) {
    if (!invocation.time) return firstStep + invocation.steps.value_or(HeadlessRun::endless);
    const std::int64_t step = stepsIn(*invocation.time, scale);
    if (step < firstStep)
        throw InputError("The checkpoint is at {:g} s, which is past --time {:g}. Give a later time, or --steps.",
                         scale.time(static_cast<double>(firstStep)).value, invocation.time->value);
    return step;
}

void printResult(const Invocation& invocation, const Report& report, bool isSteady) {
    for (const Caution& caution : report.seen.assessment.cautions) printMessage(caution.badge + ". " + caution.text);
    if (!invocation.json)
        return printText(toText(report) + (!invocation.untilSteady ? "" : isSteady ? "Steady\n" : "Not steady yet\n"));
    Json json = toJson(report);
    if (invocation.untilSteady) json["steady"] = isSteady;
    printJson(json);
}

}  // namespace

ExitStatus runScene(const Invocation& invocation) {
    const Scene scene = sceneToRun(invocation);
    for (const std::string& warning : scene.warnings) printMessage(warning);
    Machine machine(findDevices());
    Simulation simulation(machine, scene, invocation.team);
    const std::int64_t firstStep = scene.checkpoint ? scene.checkpoint->step() : 0;
    const std::int64_t lastStep = lastStepOf(invocation, firstStep, simulation.scale());
    RunOutput output(invocation, scene, simulation, firstStep, lastStep);

    bool isSteady = false;
    bool isInterrupted = false;
    Report report;
    const auto work = [&] {
        // Not sooner, since until now there was nothing to save.
        if (output.savesAnything()) catchRequestsToStop();
        RunProgress progress(simulation);
        HeadlessRun run(simulation, lastStep, std::ref(progress));
        run.doChores = [&] { return isAskedToStop() ? throw Interruption() : output.saveWhatIsDue(); };
        try {
            isSteady = run.run(invocation.untilSteady);
        } catch (const Interruption&) {
            isInterrupted = true;
        }
        report = simulation.report();
        checkSpeed(simulation.solver(), report.survey);
        output.saveLastStep();
    };
    try {
        simulation.guarded(work);
    } catch (const Error&) {
        output.close();
        throw;
    }
    output.close();

    for (const Notice& notice : simulation.takeNotices()) printMessage(notice.text);
    if (isInterrupted)
        printMessage(fmt::format(
            "Stopped at step {}.{}", report.steps,
            output.hasCheckpointOfNow() ? fmt::format(" Go on with --resume {}.", invocation.checkpoint) : ""));
    printResult(invocation, report, isSteady);
    return isInterrupted || output.hasFailed() ? exitFailed : exitDone;
}

}  // namespace flumen
