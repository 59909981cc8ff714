#include <random>

#include "runner/live_run.hpp"
#include "scene/catalogue.hpp"
#include "scene/shapes.hpp"
#include "support/lab.hpp"
#include "support/scratch_folder.hpp"
#include "support/waiting.hpp"

namespace flumen {
namespace {

using namespace lab;

using Status = LessonReading::Status;

/// A paused run that is stepped by hand, so that no clock has a say.
struct Stage {
    explicit Stage(const Scene& scene, const std::optional<FlowCache>& cache = {}, const TextureLender& lend = {})
        : controls{.team = teamOf({pocl()}), .paused = true}, run(machine(), lend, cache) {
        open(scene, false);
    }

    void open(const Scene& scene, bool carriesOver) {
        const auto before = run.snapshot().scene;
        controls.scene = std::make_shared<const Scene>(scene);
        controls.carriesOver = carriesOver;
        EXPECT_TRUE(eventually([&] { return run.frame(controls), run.snapshot().scene != before; }));
        controls.edits = {run.snapshot().scene,
                          carriesOver ? controls.edits.draft.carriedOver(*before, scene) : Draft::of(scene)};
    }
    void step(int steps) {
        controls.singleSteps += steps;
        run.frame(controls);
    }
    void rewindTo(std::int64_t step) {
        controls.rewindStep = step;
        ++controls.rewinds;
        run.frame(controls);
    }
    void draw(const Shape& shape) {
        std::vector<Body> bodies = *controls.edits.draft.bodies;
        bodies.push_back({.shape = shape});
        controls.edits.draft.bodies = std::make_shared<const std::vector<Body>>(bodies);
        run.frame(controls);
    }
    void touch(Touch::Kind kind, glm::dvec3 from, glm::dvec3 to) {
        controls.touches.push_back({kind, {from}, {to}, {5}, std::ssize(controls.touches) + 1});
        run.frame(controls);
    }
    void runFreely(const std::function<bool()>& until) {
        controls.paused = false;
        controls.fullSpeed = true;
        EXPECT_TRUE(eventually([&] { return run.frame(controls), until(); }));
        controls.paused = true;
    }
    std::uint64_t checksum() { return run.report().value().survey.checksum; }
    Solver& solver() { return run.simulation()->solver(); }
    [[nodiscard]] Status status() const { return run.snapshot().readings->lesson.value().status; }

    Controls controls;
    LiveRun run;
};

TEST(Rewind, ReachesTenSecondsBackScrubsBothWaysAndRunsOnToTheSameBits) {
    Stage stage(tunnel());
    stage.step(1200);  // 20 s, since a step by hand counts as a frame
    const std::uint64_t present = stage.checksum();
    const std::vector<std::int64_t> moments = stage.run.snapshot().moments;
    EXPECT_LE(moments.front(), 10 * 60);
    EXPECT_GT(moments.front(), 5 * 60) << "old copies must go";

    stage.rewindTo(moments.front());
    EXPECT_EQ(stage.checksum(), checksumAfter(tunnel(), teamOf({pocl()}), moments.front()));
    stage.rewindTo(1200);
    EXPECT_EQ(stage.checksum(), present);
    stage.rewindTo(moments[3]);
    stage.step(static_cast<int>(1200 - moments[3]));
    EXPECT_EQ(stage.checksum(), present);
}

/// Case 10 of the stress cases, for the solver's side.
TEST(Replay, OfRandomStrokesUndoingRewindsAndScenesGivesTheSameBits) {
    const auto play = [](unsigned seed) {
        Stage stage(tunnel());
        std::minstd_rand chance(seed);
        const auto place = [&] { return glm::dvec3{10 + chance() % 70, chance() % 32, 0}; };
        std::vector<Draft> history;
        for (int input = 0; input < 150; ++input) {
            const unsigned kind = chance() % 16;
            const std::vector<std::int64_t> moments = stage.run.snapshot().moments;
            if (kind < 4) {
                history.push_back(stage.controls.edits.draft);
                const glm::dvec3 from = place();
                stage.draw(Stroke{{{from}, {from + glm::dvec3(3, 4, 0)}}, {1}});
            } else if (kind < 8 && !history.empty()) {
                stage.controls.edits.draft = history.back();
                history.pop_back();
            } else if (kind < 11 && !moments.empty()) {
                stage.rewindTo(moments[chance() % moments.size()]);
            } else if (kind < 15) {
                const glm::dvec3 from = place();
                stage.touch(Touch::Kind::stir, from, from + 1.0);
            } else if (input < 100) {
                stage.open(tunnel(), false);
                history.clear();
            }
            stage.step(static_cast<int>(chance() % 30));
        }
        EXPECT_THAT(stage.run.takeNotices(), testing::IsEmpty());
        return stage.checksum();
    };
    EXPECT_EQ(play(1), play(1));
    EXPECT_NE(play(1), play(2));
}

/// Case 8.
class Switching : public testing::TestWithParam<Treatment> {};

TEST_P(Switching, KeepsTheDrawingTheTimeAndTheFlow) {
    Stage stage(tunnel());
    stage.draw(Ball{{{70, 24, 0}}, {4}});
    stage.step(600);
    const auto timeAndSpeed = [&] {
        Solver& solver = stage.solver();
        const Point beside{{70, 10, solver.scene().size().value.z / 2}};
        return glm::dvec2(solver.plan().scale.time(static_cast<double>(solver.step())).value,
                          readProbe(solver, beside, 0).value().velocity.value.x);
    };
    const glm::dvec2 before = timeAndSpeed();
    stage.step(48);
    const glm::dvec2 unswitched = timeAndSpeed();
    stage.controls.restarts = 1;
    stage.step(600);
    stage.open(treated(tunnel(), GetParam()), true);
    EXPECT_NEAR(timeAndSpeed().x, before.x, 1);
    EXPECT_NEAR(timeAndSpeed().y, before.y, 0.01 * before.y);
    stage.step(48 * GetParam().cellsAlongX / 96);
    EXPECT_NEAR(timeAndSpeed().y, unswitched.y, 0.03 * unswitched.y);
    EXPECT_FALSE(readProbe(stage.solver(), {{70, 24, 0.5}}, 0)) << "the drawn body is solid";

    stage.open(treated(*stage.run.snapshot().scene, Treatment::of(tunnel())), true);
    EXPECT_EQ(stage.solver().scene().bodies.back().shape, Shape(Ball{{{70, 24, 0}}, {4}}));
    EXPECT_THAT(stage.run.takeNotices(), testing::IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(CollisionPrecisionOrGrid, Switching,
                         testing::Values(Treatment{{Collision::mrt, Precision::fp64, 0}, 96}, Treatment{{}, 192}));
INSTANTIATE_TEST_SUITE_P(In3d, Switching, testing::Values(Treatment{{}, 96, 3}));

TEST(Treatments, ThatCannotBeHadGiveAReason) {
    const Scene cube = loadLesson("cube");
    EXPECT_THAT(obstacleTo({cube.method, 64, 2}, cube).value(), testing::HasSubstr("no 2D form"));
    EXPECT_THAT(obstacleTo({{}, 100, 2}, tunnel()).value(), testing::HasSubstr("whole number"));
    EXPECT_THAT(obstacleTo({{}, 6, 2}, tunnel()).value(), testing::HasSubstr("Each side needs"));
}

/// Case 28.
TEST(Sharing, ThatIsOfferedAndThenRefusedGivesTheSamePictureByCopying) {
    const cl::Image2D image(machine().context(machine().device(pocl())), CL_MEM_WRITE_ONLY, {CL_RGBA, CL_FLOAT}, 128,
                            128);
    const auto isRefused = std::make_shared<std::atomic<bool>>(false);
    const ScopedFault fault(faults::Fault::sharingFails, pocl());
    Stage stage(tunnel(), {}, [&](const Device& /*device*/, int /*width*/, int /*height*/) {
        return *isRefused ? nullptr : std::make_shared<const SharedTexture>(SharedTexture{image(), 1, isRefused});
    });
    stage.controls.edits.view.slices[2] = {tunnel().grid.box()};
    stage.step(20);
    EXPECT_TRUE(*isRefused);
    EXPECT_THAT(stage.run.takeNotices(), testing::IsEmpty()) << "the device must not be dropped";
    const Picture& picture = *stage.run.snapshot().sights.slices[2];
    ASSERT_EQ(picture.pathOf(0), DisplayPath::copy);
    const FlowField flow = stage.solver().readFlow(tunnel().grid.box());
    EXPECT_TRUE(std::equal(flow.cells().begin(), flow.cells().end(),
                           static_cast<const CellFlow*>(picture.patches.at(0).texels.get())));
}

TEST(InspectedCell, HasPopulationsThatAddUpToItsFlowInEveryPrecision) {
    for (const Precision precision : {Precision::fp32, Precision::fp64, Precision::fp16}) {
        Scene scene = tunnel();
        scene.method.precision = precision;
        Stage stage(scene);
        const glm::ivec3 cell(70, 9, 0);
        stage.controls.edits.view.inspectedCell = cell;
        stage.step(16);
        const std::vector<double> populations = stage.run.snapshot().readings->cell.value().populations;
        glm::dvec4 sums{};
        for (int q = 0; q < 9; ++q) sums += populations.at(q) * glm::dvec4(VelocitySet::of(scene.grid).velocity(q), 1);
        const CellFlow flow = stage.solver().readFlow(CellBox::of(cell)).at(cell);
        EXPECT_LT(glm::distance(sums, glm::dvec4(flow.u, 1.0 + flow.excess)), 1e-7);
    }
}

TEST(Stirring, DragsTheFluidAlongAndSendsOutNoSound) {
    Scene scene = box({64, 64});
    scene.initialVelocity.reset();
    scene.initialPressure.reset();
    Stage stage(scene);
    stage.touch(Touch::Kind::stir, {32, 29, 0}, {32, 32, 0});
    stage.step(10);
    EXPECT_GT(readProbe(stage.solver(), {{32, 32, 0}}, 0).value().velocity.value.y, 0.02);
    const Survey survey = stage.solver().survey(false);
    EXPECT_LT(survey.highestDensity - survey.lowestDensity, 0.004);  // a plain push would give about u / c, 0.05
}

TEST(Lessons, DevelopOnceAndThenOpenFromTheCacheUnlessTheyWereDrawnIn) {
    const ScratchFolder folder;
    const FlowCache cache(folder.path());
    const Scene scene = loadLesson("porous");
    Stage drawnIn(scene, cache);
    drawnIn.draw(Ball{{{1, 1, 0}}, {0.1}});
    drawnIn.runFreely([&] { return drawnIn.run.snapshot().step > 5000; });
    drawnIn.step(1);
    EXPECT_EQ(drawnIn.status(), Status::sceneChanged);

    Stage first(scene, cache);
    EXPECT_EQ(first.run.snapshot().developed, 0);
    first.runFreely([&] { return !first.run.snapshot().developed; });
    Stage second(scene, cache);
    EXPECT_FALSE(second.run.snapshot().developed);
    EXPECT_EQ(second.run.snapshot().step, first.run.snapshot().step);
    EXPECT_LT(largestDifference(second.solver().readFlow(scene.grid.box()), first.solver().readFlow(scene.grid.box())),
              1e-7);
}

TEST(Lessons, AboutAStartBeginAgainWhenTheFluidChangesAndWhenTheyAreOver) {
    Stage stage(loadLesson("couette"));
    stage.step(100);
    stage.controls.edits.draft.viscosity = {0.09};
    stage.step(1);
    EXPECT_EQ(stage.run.snapshot().step, 1);
    EXPECT_DOUBLE_EQ(stage.solver().plan().viscosity,
                     stage.solver().plan().scale.toLattice(SquareMetresPerSecond{0.09}));
    std::int64_t latest = 0;
    stage.runFreely([&] { return std::exchange(latest, stage.run.snapshot().step) > stage.run.snapshot().step; });
}

TEST(Lessons, GetACoarserGridOnlyOnASlowDevice) {
    const Scene scene = loadLesson("magnus", {"view.pace=0.01"});
    Team team = teamOf({pocl()});
    EXPECT_EQ(coarsenedFor(team, scene, machine()), nullptr);
    team.members[0].throttle = 1e-5;
    EXPECT_EQ(coarsenedFor(team, scene, machine())->grid, (Grid{600, 360}));
}

}  // namespace
}  // namespace flumen
