#include <cmath>

#include "cli/commands.hpp"
#include "cli/printing.hpp"
#include "cli/progress_bar.hpp"
#include "output/steadiness.hpp"
#include "runner/simulation.hpp"
#include "scene/catalogue.hpp"

namespace flumen {
namespace {

constexpr std::int64_t endless = 1'000'000'000'000'000;

std::int64_t lastStepOf(const Invocation& invocation, const Scale& scale) {
    if (!invocation.time) return invocation.steps.value_or(endless);
    const double steps = scale.toLattice(*invocation.time);
    if (steps > static_cast<double>(endless)) {
        throw InputError("--time {:g} would take {:.3g} steps. Choose a shorter time.", invocation.time->value, steps);
    }
    return std::llround(steps);
}

class HeadlessRun {
public:
    HeadlessRun(Simulation& simulation, std::int64_t lastStep) : m_simulation(simulation), m_lastStep(lastStep) {}

    /// Returns whether the flow became steady before the last step.
    bool untilSteady() {
        SteadinessWatch watch(m_simulation.solver());
        while (m_simulation.step() + watch.interval() <= m_lastStep) {
            stepTo(m_simulation.step() + watch.interval());
            m_change = watch.measureChange(m_simulation.solver());
            if (*m_change < SteadinessWatch::tolerance) return true;
        }
        return false;
    }

    void stepTo(std::int64_t step) {
        while (m_simulation.step() < step) {
            m_simulation.advance(step - m_simulation.step(), longBatch);
            showProgress();
        }
    }

private:
    void showProgress() {
        for (const Notice& notice : m_simulation.takeNotices()) {
            m_bar.clear();
            printMessage(notice.text);
        }
        if (Clock::now() < m_nextShow) return;
        m_nextShow = after(Clock::now(), WallTime(0.2));
        double done = static_cast<double>(m_simulation.step()) / static_cast<double>(m_lastStep);
        std::string detail = fmt::format("step {}, {:.0f} MLUPS", m_simulation.step(),
                                         m_simulation.takeRecentSpeed().value_or(Speed{}).mlups);
        if (m_change) {
            // A flow settles exponentially, so the logarithm moves evenly.
            done = std::clamp(std::log(*m_change) / std::log(SteadinessWatch::tolerance), done, 1.0);
            detail += fmt::format(", change {:.1e}", *m_change);
        }
        m_bar.show(done, detail);
    }

    Simulation& m_simulation;
    std::int64_t m_lastStep;
    std::optional<double> m_change;
    ProgressBar m_bar;
    Clock::time_point m_nextShow;
};

}  // namespace

void runScene(const Invocation& invocation) {
    const Scene scene = loadScene(invocation.subject, invocation.settings);
    const std::int64_t lastStep = lastStepOf(invocation, makePlan(scene).scale);
    Machine machine(findDevices());
    Simulation simulation(machine, scene, invocation.team);

    bool steady = false;
    Report report;
    simulation.guarded([&] {
        HeadlessRun run(simulation, lastStep);
        steady = invocation.untilSteady && run.untilSteady();
        if (!steady) run.stepTo(lastStep);
        report = simulation.report();
    });
    for (const Notice& notice : simulation.takeNotices()) printMessage(notice.text);

    if (!invocation.json)
        return printText(toText(report) + (!invocation.untilSteady ? "" : steady ? "Steady\n" : "Not steady yet\n"));
    Json json = toJson(report);
    if (invocation.untilSteady) json["steady"] = steady;
    printJson(json);
}

}  // namespace flumen
