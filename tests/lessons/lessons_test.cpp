#include "runner/lesson_check.hpp"
#include "scene/catalogue.hpp"
#include "support/lab.hpp"
#include "support/scratch_folder.hpp"
#include "support/waiting.hpp"

namespace flumen {
namespace {

using namespace lab;

std::vector<std::string> lessonNames() {
    std::vector<std::string> names;
    std::ranges::transform(lessons(), std::back_inserter(names), &BuiltInLesson::name);
    return names;
}

/// On its coarsest grid, which is the hardest to agree on.
Scene coarsest(const std::string& name) {
    const Scene scene = loadLesson(name);
    Lesson lesson = *scene.lesson;
    const std::vector<int> coarser = std::exchange(lesson.coarserCells, {});
    // A roofline's largest grid would only take time here.
    if (lesson.control.kind == ControlKind::cells) lesson.checkSetting = lesson.control.lowest;
    Scene changed =
        treated(scene, {scene.method, coarser.empty() ? scene.grid.nx : coarser.back(), scene.grid.dimensions()});
    changed.lesson = std::make_shared<const Lesson>(lesson);
    return changed;
}

class EveryLesson : public testing::TestWithParam<std::string> {
protected:
    /// Case 6 of the stress cases.
    void slamItsControl() {
        Controls controls{.scene = std::make_shared<const Scene>(scene), .team = teamOf({pocl()}), .fullSpeed = true};
        LiveRun run(machine(), {}, cache);
        ASSERT_TRUE(eventually([&] { return run.frame(controls), run.snapshot().scene != nullptr; }));
        Choices choices{Draft::of(scene)};
        for (const double value : {1e30, -1e30, 1e30}) {
            turn(lesson.control, value, scene, choices);
            controls.edits = {controls.scene, choices.draft};
            run.frame(controls);
            for (std::int64_t steps = 0; steps < (scene.grid.dimensions() == 2 ? 2000 : 100);) {
                const std::int64_t before = run.snapshot().step;
                run.frame(controls);
                steps += std::max<std::int64_t>(run.snapshot().step - before, 1);
                const Survey survey = run.simulation()->solver().survey(false);
                ASSERT_TRUE(run.takeNotices().empty() && survey.lowestDensity > 0.7 && survey.highestDensity < 1.5 &&
                            survey.topSpeed < 0.4)
                    << "at " << value << ": density " << survey.lowestDensity << " to " << survey.highestDensity
                    << ", speed " << survey.topSpeed;
            }
        }
    }

    const Scene scene = coarsest(GetParam());
    const Lesson& lesson = *scene.lesson;
    const ScratchFolder folder;
    const FlowCache cache{folder.path()};
};

TEST_P(EveryLesson, AgreesWithItsTheoryOnOneDeviceAndOutlivesItsControl) {
    const LessonCheck check = checkLesson(machine(), scene, teamOf({pocl()}), cache);
    ASSERT_EQ(check.reading.status, LessonReading::Status::settled);
    ASSERT_TRUE(std::isfinite(check.reading.error()));
    EXPECT_FALSE(check.reading.measuredCurve.empty());
    for (const Caution& caution : check.cautions)
        EXPECT_THAT(caution.badge, testing::AnyOf("Under-resolved", "Eddy viscosity on", "Gap too narrow"));
    // A test machine's timings prove nothing.
    if (lesson.number.measured.uses("mlups")) return;
    EXPECT_GE(check.reading.error(), lesson.number.bound.first);
    EXPECT_LE(check.reading.error(), lesson.number.bound.second);
    if (!lesson.control.isOfComputing()) slamItsControl();
}

INSTANTIATE_TEST_SUITE_P(BuiltIn, EveryLesson, testing::ValuesIn(lessonNames()), [](const auto& tested) {
    std::string name = tested.param;
    std::ranges::replace(name, '-', '_');
    return name;
});

}  // namespace
}  // namespace flumen
