#pragma once
#include "runner/report.hpp"
#include "runner/timeline.hpp"
#include "runner/viewer.hpp"

namespace flumen {

/// The changes that the user has made to a scene since it was opened.
struct Edits {
    std::shared_ptr<const Scene> scene;
    std::shared_ptr<const std::vector<Body>> bodies;
    SquareMetresPerSecond viscosity;
    View view;
};

/// All that the user wants of the runner. Only the newest counts, so a slow device never has a backlog to work off.
struct Controls {
    std::shared_ptr<const Scene> scene;  ///< a new one takes over once it runs, and not at all if it cannot
    Edits edits;                         ///< ignored unless they are of the scene that is running
    Team team;
    bool paused = false;
    bool fullSpeed = false;  ///< otherwise fast devices are held to a pace that the eye can follow
    int restarts = 0;        ///< asked for so far
    int singleSteps = 0;
};

/// Figures that are averaged over half a second, so that they can be read.
struct Readings {
    Speed speed;
    Observation seen;
    std::map<std::pair<int, double>, double> mlupsAlone;  ///< by device and throttle, from when it had all the grid
    std::deque<std::pair<double, double>> history;        ///< MLUPS and ideal MLUPS, oldest first

    static constexpr WallTime interval{0.5};
    static constexpr std::size_t historyLength = 120;
};

/// What ended the stepping.
struct Failure {
    std::string text;
    bool isBadInput = false;
};

struct Snapshot {
    std::shared_ptr<const std::vector<Device>> devices;  ///< none until they have been found
    std::shared_ptr<const Scene> scene;                  ///< as it was opened; none until one runs
    Scale scale;
    MetresPerSecond fastestExpected;  ///< in the scene as it was opened
    std::int64_t step = 0;
    Sights sights;
    TeamReport team;
    std::shared_ptr<const Readings> readings = std::make_shared<Readings>();
    std::shared_ptr<const Timeline> overview;  ///< of the last seconds
    std::shared_ptr<const Timeline> closeUp;   ///< fine enough to show single rounds, and renewed with the readings
    bool isBuilding = false;                   ///< kernels, for a new scene or team
    bool isPaced = false;                      ///< the devices could go faster
    std::optional<Failure> failure;
};

}  // namespace flumen
