#include "runner/runner.hpp"

#include <atomic>
#include <ctime>

#include "runner/live_run.hpp"
#include "support/lab.hpp"
#include "support/waiting.hpp"

namespace flumen {
namespace {

using namespace lab;
using testing::HasSubstr;

class RunningScene : public testing::Test {
protected:
    [[nodiscard]] bool reaches(std::int64_t step) const {
        return eventually([&] { return runner.latest()->step >= step; });
    }
    [[nodiscard]] bool goesOn() const { return reaches(runner.latest()->step + 100); }
    Notice nextNotice() {
        std::vector<Notice> notices;
        eventually([&] { return !(notices = runner.takeNotices()).empty(); });
        return notices.at(0);
    }

    Controls controls{.scene = std::make_shared<const Scene>(tunnel()), .team = teamOf({pocl(), pocl(1)}, {0.5, 0.5})};
    std::atomic<int> snapshots = 0;
    Runner runner{controls, [this] { ++snapshots; }};
};

TEST_F(RunningScene, PausedItDoesNoWorkUntilAskedForOneStep) {
    ASSERT_TRUE(goesOn());
    controls.paused = true;
    runner.post(controls);
    int seen = 0;
    ASSERT_TRUE(eventually([&] {
        seen = snapshots;
        std::this_thread::sleep_for(std::chrono::milliseconds(300));
        return snapshots == seen;
    }));
    const std::clock_t before = std::clock();
    std::this_thread::sleep_for(std::chrono::seconds(1));
    EXPECT_LT(std::clock() - before, CLOCKS_PER_SEC / 50);  // processor time, which a busy computer does not add to

    const std::int64_t step = runner.latest()->step;
    ++controls.singleSteps;
    runner.post(controls);
    ASSERT_TRUE(reaches(step + 1));
    EXPECT_EQ(runner.finish().value().steps, step + 1);
}

TEST_F(RunningScene, ASceneThatCannotFitLeavesTheOldOneRunning) {
    ASSERT_TRUE(goesOn());
    const auto old = std::exchange(controls.scene, std::make_shared<const Scene>(box({900'000, 900'000})));
    runner.post(controls);
    EXPECT_THAT(nextNotice().text, HasSubstr("would fit"));
    EXPECT_TRUE(goesOn());
    EXPECT_EQ(runner.latest()->scene, old);
}

TEST_F(RunningScene, AHungDeviceIsDroppedAndQuittingStillWorks) {
    ASSERT_TRUE(goesOn());
    const ScopedFault fault(faults::Fault::launchHangs, pocl(1));
    EXPECT_THAT(nextNotice().text, HasSubstr("stopped answering"));
    EXPECT_TRUE(goesOn());
    EXPECT_EQ(runner.finish().value().team.members.size(), 1);
}

TEST_F(RunningScene, WhenEveryDeviceHasFailedAnotherCanBeTicked) {
    controls.team = teamOf({pocl(1)});
    runner.post(controls);
    ASSERT_TRUE(eventually([&] { return runner.latest()->team.members.size() == 1; }));
    const ScopedFault fault(faults::Fault::launchFails, pocl(1));
    ASSERT_TRUE(eventually([&] { return runner.latest()->failure.has_value(); }));
    EXPECT_EQ(runner.latest()->team.mlups, 0);
    EXPECT_EQ(runner.latest()->team.members.at(0).speed.mlups, 0);
    controls.team = {.members = {{5, pocl()}}};
    runner.post(controls);
    EXPECT_TRUE(goesOn());
    EXPECT_FALSE(runner.latest()->failure);
}

class Rewinding : public testing::TestWithParam<float> {
protected:
    /// Ruins a cell, and returns what the very next frame that takes a step has to say.
    Notice ruin() {
        FlowField cell({{5, 6}, {7, 8}});
        cell.at({5, 7, 0}) = CellFlow::fluid({0, 0, 0}, GetParam());
        run.simulation()->solver().writeFlow(cell);
        ++controls.singleSteps;
        run.frame(controls);
        return run.takeNotices().at(0);
    }
    bool runsTo(std::int64_t step) {
        return eventually([&] { return run.frame(controls), run.snapshot().step >= step; });
    }

    Controls controls{.scene = std::make_shared<const Scene>(tunnel()), .team = teamOf({pocl()})};
    LiveRun run{machine(), {}};
};

TEST_P(Rewinding, FollowsARuinedCellAtOnceAndPausesTheSecondTime) {
    ASSERT_TRUE(runsTo(100));
    std::this_thread::sleep_for(std::chrono::milliseconds(600));  // until a copy of the flow is due
    ASSERT_TRUE(runsTo(run.snapshot().step + 1));
    const std::int64_t ruinedAt = run.snapshot().step;
    const Notice first = ruin();
    EXPECT_THAT(first.text, testing::AllOf(HasSubstr(fmt::format("at step {},", ruinedAt)), HasSubstr("cell (5, 7)"),
                                           HasSubstr("rewound")));
    EXPECT_FALSE(first.pauses);
    EXPECT_GT(run.snapshot().step, 0);
    ASSERT_TRUE(runsTo(ruinedAt + 100));

    EXPECT_TRUE(ruin().pauses);
    const std::int64_t heldAt = run.snapshot().step;
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    run.frame(controls);
    EXPECT_EQ(run.snapshot().step, heldAt);
    for (const bool paused : {true, false}) {
        controls.paused = paused;
        run.frame(controls);
    }
    ASSERT_TRUE(runsTo(heldAt + 50));
    const Report report = run.report().value();
    EXPECT_EQ(report.survey.checksum, checksumAfter(tunnel(), teamOf({pocl()}), report.steps));
}

INSTANTIATE_TEST_SUITE_P(NanOrDensityTen, Rewinding, testing::Values(std::numeric_limits<float>::quiet_NaN(), 9.F));

TEST(Timeline, SharesSpansOutAmongItsSlotsAndForgetsOldOnes) {
    const Arrangement one{.slabs = {{.id = 3}}};
    const auto at = [](double seconds) { return after({}, WallTime(seconds)); };
    Timeline timeline(WallTime(1));
    timeline.add(one, at(10), WallTime(1.5), {{{{Work::compute, at(10.5), at(11.25)}}}});
    timeline.add(one, at(20), WallTime(1), {{{{Work::transfer, at(20), at(20.25)}}}});
    EXPECT_THAT(timeline.lanes().at(3),
                testing::ElementsAre(Load{.compute = 0.5, .wait = 0.5},
                                     Load{.compute = 0.25, .transfer = 0.25, .wait = 0.5}, Load{.wait = 1}));
    timeline.add(one, at(30), WallTime(5000), {Activity{}});
    EXPECT_EQ(timeline.lanes().at(3).size(), Timeline::slotCount);
}

TEST(Pacer, KeepsItsRateAndDoesNotRushAfterASleep) {
    Pacer pacer;
    Clock::time_point now = Clock::now();
    std::int64_t steps = 0;
    for (int frame = 0; frame < 600; ++frame) {
        const std::int64_t due = pacer.due(1000, 8, now = after(now, framePeriod));
        pacer.taken(static_cast<int>(due));
        steps += due;
    }
    EXPECT_NEAR(steps, 10'000, 50);
    EXPECT_LE(pacer.due(1000, 8, after(now, WallTime(3600))), 48);
}

}  // namespace
}  // namespace flumen
