#include "cli/commands.hpp"
#include "cli/printing.hpp"
#include "cli/run_progress.hpp"
#include "runner/headless_run.hpp"
#include "runner/health.hpp"
#include "scene/catalogue.hpp"

namespace flumen {

void runScene(const Invocation& invocation) {
    const Scene scene = loadScene(invocation.subject, invocation.settings);
    Machine machine(findDevices());
    Simulation simulation(machine, scene, invocation.team);
    const std::int64_t lastStep = invocation.time ? stepsIn(*invocation.time, simulation.scale())
                                                  : invocation.steps.value_or(HeadlessRun::endless);

    bool steady = false;
    Report report;
    simulation.guarded([&] {
        RunProgress progress(simulation);
        steady = HeadlessRun(simulation, lastStep, std::ref(progress)).run(invocation.untilSteady);
        report = simulation.report();
        checkSpeed(simulation.solver(), report.survey);
    });
    for (const Notice& notice : simulation.takeNotices()) printMessage(notice.text);
    for (const Caution& caution : report.seen.assessment.cautions) printMessage(caution.badge + ". " + caution.text);

    if (!invocation.json)
        return printText(toText(report) + (!invocation.untilSteady ? "" : steady ? "Steady\n" : "Not steady yet\n"));
    Json json = toJson(report);
    if (invocation.untilSteady) json["steady"] = steady;
    printJson(json);
}

}  // namespace flumen
