#include "runner/lesson_check.hpp"

#include <thread>

namespace flumen {
namespace {

class Checker {
public:
    Checker(Machine& machine, const Scene& scene, const Team& team, const std::optional<FlowCache>& cache,
            std::function<void(double)> onFrame)
        : m_lesson(*scene.lesson),
          m_controls{.scene = std::make_shared<const Scene>(scene),
                     .team = m_lesson.team ? teamFor(*m_lesson.team, team) : team,
                     .fullSpeed = true},
          m_run(machine, {}, cache),
          m_onFrame(std::move(onFrame)) {}

    LessonCheck check() {
        LessonReading reading = settle();
        if (m_lesson.checkSetting) {
            turnTo(*m_lesson.checkSetting);
            reading = settle();
        }
        const Snapshot& snapshot = m_run.snapshot();
        const Scene& scene = *snapshot.scene;
        LessonCheck found{scene.grid, snapshot.isCoarsened, reading, reading.agreesWithin(m_lesson.number.bound)};
        found.cautions = snapshot.readings->seen.assessment.cautions;
        const double needed = scene.viewing.pace * snapshot.scale.toLattice(scene.referenceTime()) *
                              static_cast<double>(scene.grid.cells());
        if (!m_lesson.team) found.pace = 1e6 * m_run.report().value().team.mlups / needed;
        return found;
    }

private:
    void takeFrame() {
        m_run.frame(m_controls);
        if (const auto& failure = m_run.snapshot().failure) throw Error("{}", failure->text);
        if (const std::vector<Notice> notices = m_run.takeNotices(); !notices.empty())
            throw Error("{}", notices.front().text);
        if (m_run.snapshot().isBuilding) std::this_thread::sleep_for(framePeriod);
        m_onFrame(m_run.snapshot().developed.value_or(m_run.snapshot().scene ? 1 : 0));
    }

    /// The first reading that has settled, or else the last before giving up.
    LessonReading settle() {
        std::optional<double> start;
        for (int speeds = 0;;) {
            const std::shared_ptr<const Readings> before = m_run.snapshot().readings;
            takeFrame();
            const Snapshot& snapshot = m_run.snapshot();
            const std::optional<LessonReading>& reading = snapshot.readings->lesson;
            if (snapshot.isBuilding || snapshot.developed || snapshot.readings == before || !reading) continue;
            const double time = snapshot.scale.time(static_cast<double>(snapshot.step)).value;
            if (m_lesson.team && snapshot.readings->speed.mlups == before->speed.mlups) continue;
            if (time >= m_lesson.checkTime.value && reading->status != LessonReading::Status::settling) return *reading;

            const double clock = m_lesson.team ? ++speeds * Readings::interval.count() : time;
            if (!start) start = clock;
            const double patience =
                m_lesson.repeat.value_or(Seconds{m_lesson.checkTime.value + 20 * m_lesson.number.settling}).value;
            if (clock < m_lastClock || clock > *start + patience + m_lesson.development.value) return *reading;
            m_lastClock = clock;
        }
    }

    void turnTo(double setting) {
        const std::shared_ptr<const Scene> scene = m_run.snapshot().scene;
        Choices choices{Draft::of(*scene), m_controls.team, Treatment::of(*scene)};
        turn(m_lesson.control, setting, *scene, choices);
        m_controls.edits = {scene, choices.draft};
        m_controls.team = choices.team;
        if (choices.treatment != Treatment::of(*scene)) {
            m_controls.scene = std::make_shared<const Scene>(treated(*scene, choices.treatment));
            m_controls.carriesOver = true;
        }
        m_lastClock = 0;
        takeFrame();
    }

    const Lesson& m_lesson;
    Controls m_controls;
    LiveRun m_run;
    std::function<void(double)> m_onFrame;
    double m_lastClock = 0;
};

}  // namespace

LessonCheck checkLesson(Machine& machine, const Scene& scene, const Team& team, const std::optional<FlowCache>& cache,
                        const std::function<void(double)>& onFrame) {
    if (!scene.lesson) throw InputError("\"{}\" has no [lesson] to check.", scene.title);
    return Checker(machine, scene, team, cache, onFrame).check();
}

}  // namespace flumen
