#pragma once
#include "lesson/tutor.hpp"
#include "runner/controls.hpp"
#include "runner/recorder.hpp"
#include "runner/report.hpp"
#include "runner/timeline.hpp"

namespace flumen {

struct CellReading {
    glm::ivec3 cell{};
    std::vector<double> populations;  ///< none in a solid cell
};

/// What the instruments read, several times a second. Speeds are averaged over `interval`, so that they can be read.
struct Readings {
    Speed speed;
    Observation seen;
    std::vector<Probe> probes;  ///< that were seen
    std::vector<ProfileReading> profiles;
    std::vector<Signal> histories;
    std::optional<CellReading> cell;
    std::optional<LessonReading> lesson;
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
    MetresPerSecond fastestExpected;    ///< in the scene as it was opened
    bool wasCarriedOver = false;        ///< see Controls
    bool isCoarsened = false;           ///< for a slow device
    std::optional<double> developed;    ///< the part done, while a lesson's flow develops
    std::vector<std::int64_t> moments;  ///< the steps that it can rewind to, oldest first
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
