#pragma once
#include "cli/printing.hpp"
#include "cli/progress_bar.hpp"
#include "runner/simulation.hpp"

namespace flumen {

/// Shows a HeadlessRun's progress, and its notices as they come.
class RunProgress {
public:
    explicit RunProgress(Simulation& simulation) : m_simulation(simulation) {}

    void operator()(double done, std::optional<double> change) {
        for (const Notice& notice : m_simulation.takeNotices()) {
            m_bar.clear();
            printMessage(notice.text);
        }
        if (Clock::now() < m_nextShow) return;
        m_nextShow = after(Clock::now(), WallTime(0.2));
        m_bar.show(done, fmt::format("step {}, {:.0f} MLUPS{}", m_simulation.step(),
                                     m_simulation.takeRecentSpeed().value_or(Speed{}).mlups,
                                     change ? fmt::format(", change {:.1e}", *change) : ""));
    }

private:
    Simulation& m_simulation;
    ProgressBar m_bar;
    Clock::time_point m_nextShow;
};

}  // namespace flumen
