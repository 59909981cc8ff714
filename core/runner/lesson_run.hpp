#pragma once
#include "lesson/control.hpp"
#include "lesson/flow_cache.hpp"
#include "runner/simulation.hpp"
#include "runner/snapshot.hpp"

namespace flumen {

/// The finest of a lesson's grids on which the team should keep half its pace, or else the coarsest. Null for its own.
std::shared_ptr<const Scene> coarsenedFor(const Team& team, const Scene& scene, const Machine& machine);

/// Takes a running scene through its lesson: develops its flow, repeats its start, and reads its number.
class LessonRun {
public:
    LessonRun(Machine& machine, std::shared_ptr<const Scene> scene, std::optional<FlowCache> cache);

    /// Puts the developed flow in place, or else begins to develop it.
    void open(Simulation& simulation);
    /// The lesson goes on in the same scene treated otherwise.
    void carryOver(std::shared_ptr<const Scene> scene);

    /// The part done, while the flow develops.
    [[nodiscard]] std::optional<double> developed(const Simulation& simulation) const;
    /// The most steps that may be taken before the next call of follow().
    [[nodiscard]] std::int64_t stepsAllowed(const Simulation& simulation) const;
    /// After steps. Returns whether it is time to start again.
    [[nodiscard]] bool follow(Simulation& simulation);
    /// Whether the number needs a reading now, however recent the last one is.
    [[nodiscard]] bool needsReading(const Simulation& simulation) const;

    /// The flow is no longer on the way that the lesson set it on.
    void disturb();
    /// As disturb(). In a lesson about a start, the theory no longer holds until the next one.
    void spoil();
    void restart();

    LessonReading read(Simulation& simulation, const Choices& choices, const Readings& readings);
    [[nodiscard]] const Lesson& lesson() const { return *m_scene->lesson; }

private:
    [[nodiscard]] std::int64_t repeatStep(const Simulation& simulation) const;
    [[nodiscard]] std::int64_t stepsBetweenReadings(const Simulation& simulation) const;

    Machine& m_machine;
    std::shared_ptr<const Scene> m_scene;
    std::optional<FlowCache> m_cache;
    Tutor m_tutor;
    std::optional<std::int64_t> m_developsUntil;
    bool m_isSpoiled = false;
    std::int64_t m_lastRead = 0;
    WallTime m_timed{};
    std::map<int, double> m_bandwidths;  ///< by device, in MB/s
};

}  // namespace flumen
