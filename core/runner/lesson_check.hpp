#pragma once
#include "runner/live_run.hpp"

namespace flumen {

/// How a lesson fared.
struct LessonCheck {
    Grid grid;
    bool isCoarsened = false;
    LessonReading reading;
    bool agrees = false;
    /// The speed that the devices reached, as a multiple of what its pace needs. None for a lesson that has no pace.
    std::optional<double> pace;
    std::vector<Caution> cautions;

    [[nodiscard]] bool lags() const { return pace && *pace < 0.25; }
};

/// Opens a lesson as the window would, which builds its kernels and fills the cache, and runs it until its number has
/// settled. Throws an Error if it cannot run. `onFrame` is told the part of its development that is done.
LessonCheck checkLesson(
    Machine& machine, const Scene& scene, const Team& team, const std::optional<FlowCache>& cache,
    const std::function<void(double)>& onFrame = [](double) {});

}  // namespace flumen
