// What a class will do to a flow. With default settings it must stay healthy throughout.
#include <cmath>
#include <glm/geometric.hpp>

#include "scene/catalogue.hpp"
#include "scene/lesson.hpp"
#include "setup/reynolds_range.hpp"
#include "support/lab.hpp"
#include "validation/case.hpp"

namespace flumen {
namespace {

using namespace lab;
using testing::Contains;
using testing::Not;

Body line(glm::dvec2 from, glm::dvec2 to, double radius = 0.001) {
    return {.shape = Stroke{{{{from, 0}}, {{to, 0}}}, {radius}}};
}
Body cylinder() { return loadLesson("cylinder").bodies.at(0); }

/// The opening lesson, on a quarter of its cells unless the settings say otherwise.
Scene smallTunnel(const std::vector<Body>& bodies, std::vector<std::string> settings = {}) {
    settings.insert(settings.begin(), "domain.cells=288");
    return lessonWith("cylinder", bodies, settings);
}

/// Halves the cells along each axis until there are few, or until that cannot be done.
void coarsen(Scene& scene) {
    while (scene.grid.cells() > 100'000 && scene.grid.divisor() % 2 == 0) {
        scene.grid = scene.grid.scaled(0.5);
        scene.cellSize.value *= 2;
    }
}

class Bench {
public:
    explicit Bench(const Scene& scene) : m_simulation(machine(), scene, teamOf({pocl()})) { stepTo(m_simulation, 0); }

    Simulation* operator->() { return &m_simulation; }
    Report report() { return reportOf(m_simulation); }

    /// Takes `steps`, and calls `look` with a survey every hundred.
    void run(int steps, const std::function<void(const Survey&)>& look = {}) {
        for (const std::int64_t end = m_simulation.step() + steps; m_simulation.step() < end;) {
            stepTo(m_simulation, std::min(m_simulation.step() + 100, end));
            const Survey survey = m_simulation.solver().survey(false);
            ASSERT_TRUE(!survey.ruin && survey.lowestDensity > 0.7 && survey.highestDensity < 1.5 &&
                        survey.topSpeed < 0.4)
                << "at step " << m_simulation.step() << ", density " << survey.lowestDensity << " to "
                << survey.highestDensity << " and speed " << survey.topSpeed;
            if (look) look(survey);
        }
    }

    FlowField column(int x) {
        return m_simulation.solver().readFlow(m_simulation.solver().plan().grid.box().with(0, {x, x + 1}));
    }

    /// The flow through a plane, over that of the reference speed.
    double flowThrough(int x) {
        const FlowField flow = column(x);
        double sum = 0;
        for (const CellFlow& cell : flow.cells()) sum += cell.u.x;
        return sum / static_cast<double>(flow.cells().size()) / m_simulation.solver().plan().referenceSpeed;
    }

private:
    Simulation m_simulation;
};

class SealedChannel : public testing::TestWithParam<std::tuple<double, const char*>> {};

TEST_P(SealedChannel, StopsTheInletAndRecoversOnceOpened) {
    const auto [wall, stabiliser] = GetParam();
    Bench bench(smallTunnel({cylinder()}, {stabiliser, "fluid.viscosity=0.0016"}));
    bench.run(6000);
    const double before = bench.flowThrough(200);
    bench->setBodies({cylinder(), line({wall, -1}, {wall, 2})});
    bench.run(20'000);
    EXPECT_LT(std::abs(bench.flowThrough(0)), 0.01);
    EXPECT_THAT(badgesOf(bench.report()), Contains("Channel blocked"));

    bench->setBodies({cylinder()});
    bench.run(10'000);
    EXPECT_NEAR(bench.flowThrough(200), before, 0.02 * before);
    EXPECT_THAT(badgesOf(bench.report()), Not(Contains("Channel blocked")));
}

INSTANTIATE_TEST_SUITE_P(MidwayAndSixCellsIn, SealedChannel,
                         testing::Combine(testing::Values(1.2, 6.5 * 2.4 / 288),
                                          testing::Values("solver.smagorinsky=0.17", "solver.smagorinsky=0")));

TEST(InletGuard, IsIdleInEveryLessonAndValidationCase) {
    std::vector<Scene> scenes;
    for (const BuiltInLesson& lesson : lessons()) {
        if (!lesson.scene.lesson->team) scenes.push_back(lesson.scene);
    }
    for (const std::string& name : validationCases()) {
        for (const CaseRun& run : loadCase(name).runs) {
            if (run.isLarge) continue;  // it has a small twin
            if (run.scene.method.collision == Collision::automatic && run.scene.method.precision == Precision::fp32)
                scenes.push_back(run.scene);
        }
    }
    int tried = 0;
    for (Scene& scene : scenes) {
        if (scene.sides[leftSide].type != SideType::inlet) continue;
        // Large cases run with fewer cells, which changes no pressure in lattice units.
        coarsen(scene);
        Bench bench(scene);
        const Plan& plan = bench->solver().plan();
        double leastRoom = 1;
        bench.run(static_cast<int>(16 * plan.soundCrossing(leftSide)), [&](const Survey& /*survey*/) {
            const FlowField inlet = bench.column(0);
            for (const CellFlow& cell : inlet.cells())
                leastRoom = std::min(leastRoom, inletAllowance(plan, bench->step()) - std::abs(cell.excess));
        });
        EXPECT_GT(leastRoom, 0) << scene.title;
        ++tried;
    }
    EXPECT_GE(tried, 5);
}

TEST(ThinWalls, APocketAtAnyAngleKeepsItsMassAndComesToRest) {
    for (const double degrees : {0.0, 17.0, 45.0, 61.0}) {
        const double turn = degrees * std::numbers::pi / 180;
        Stroke square{{}, {0.001}};
        for (int corner = 0; corner <= 4; ++corner) {
            const double angle = turn + (corner + 0.5) * std::numbers::pi / 2;
            square.points.push_back({glm::dvec3(0.9, 0.6, 0) + 0.17 * glm::dvec3(std::cos(angle), std::sin(angle), 0)});
        }
        Bench bench(smallTunnel({cylinder()}));
        bench.run(2000);
        bench->setBodies({cylinder(), {.shape = square}});
        const Pocket pocket = findPockets(bench->solver().plan(), bench->solver().geometry().mask()).at(0);
        const auto densityAndTopSpeed = [&] {
            const FlowField flow = bench->solver().readFlow(bench->solver().plan().grid.box());
            glm::dvec3 sums{};
            for (const kernel::Run& run : pocket) {
                for (int y = run.first; y < run.end; ++y) {
                    const CellFlow& cell = flow.at({run.x, y, 0});
                    sums = {sums.x + cell.excess, sums.y + 1, std::max<double>(sums.z, std::hypot(cell.u.x, cell.u.y))};
                }
            }
            return std::pair(1 + sums.x / sums.y, sums.z);
        };
        const double density = densityAndTopSpeed().first;
        bench.run(24'000);
        EXPECT_NEAR(densityAndTopSpeed().first, density, 1e-5) << degrees;
        EXPECT_LT(densityAndTopSpeed().second, 1e-5) << degrees;  // while the stream outside runs at 0.07
    }
}

TEST(ThinWalls, AGapOfOneCellIsHealthyAndFlagged) {
    const double cell = 2.4 / 288;
    Bench bench(
        smallTunnel({line({1, -1}, {1, 71.5 * cell}), line({1, 73.5 * cell}, {1, 2}), line({1.5, 0.2}, {1.9, 0.6})}));
    bench.run(10'000);
    const Report report = bench.report();
    EXPECT_THAT(badgesOf(report), Contains("Gap too narrow"));
    ASSERT_EQ(report.seen.assessment.narrowGaps.size(), 1);
    EXPECT_LT(glm::distance(report.seen.assessment.narrowGaps[0].value, {1, 0.6, cell / 2}), 2 * cell);
}

TEST(Covering, TheInletOrTheOutletMakesAWallUntilItIsErased) {
    for (const double x : {0.0, 2.4}) {
        Bench bench(smallTunnel({}));
        bench->setBodies({line({x, -1}, {x, 0.6}, 0.02)});
        bench.run(12'000);
        if (x == 0) {
            EXPECT_NEAR(bench.flowThrough(0), 0.48, 0.01);
        }
        bench->setBodies({line({x, -1}, {x, 2}, 0.02)});
        bench.run(12'000);
        EXPECT_THAT(badgesOf(bench.report()), Contains("Channel blocked"));
        bench->setBodies({});
        bench.run(10'000);
        EXPECT_NEAR(bench.flowThrough(287), 1, 0.02);
    }
}

TEST(Covering, EverythingLeavesNoReadingsAndNoNan) {
    Bench bench(smallTunnel({cylinder()}));
    bench.run(500);
    bench->setBodies({cylinder(), {.shape = Box{{{-1, -1, 0}}, {{3, 3, 0}}}}});
    bench.run(2000);
    const Report report = bench.report();
    EXPECT_EQ(report.survey.fluidCells, 0);
    EXPECT_FALSE(report.seen.probes.at(0));
    EXPECT_THAT(report.seen.bodies, testing::Each(testing::Field(&BodyReading::isWetted, false)));
    EXPECT_EQ(report.seen.assessment.eddyPart, 0);
    bench->setBodies({});
    bench.run(10'000);
    EXPECT_NEAR(bench.flowThrough(144), 1, 0.02);
}

TEST(Erasing, ASolidInTheFastestFlowGivesBackTheEmptyChannel) {
    const std::vector<std::string> settings{"fluid.acceleration=[0,0]", "sides.right.type=outlet",
                                            "reference.lattice_speed=0.1",
                                            R"toml(sides.left={ type="inlet", velocity=["4*y*(1-y)", 0] })toml"};
    Bench bench(lessonWith("channel", {{.shape = Ball{{{1.5, 0.5, 0}}, {0.2}}}}, settings));
    bench.run(8000);
    bench->setBodies({});
    bench.run(8000);
    const Scene empty = lessonWith("channel", {}, settings);
    EXPECT_LT(largestDifference(bench->solver().readFlow(empty.grid.box()), flowAfter(empty, teamOf({pocl()}), 16'000)),
              0.02 * 0.1);
}

TEST(Backflow, BehindABodyAtTheOutletDoesNotGrow) {
    for (const char* viscosity : {"fluid.viscosity=0.0008", "fluid.viscosity=1e-6"}) {
        Bench bench(smallTunnel({{.shape = Ball{{{2.28, 0.62, 0}}, {0.13}}}}, {viscosity}));
        std::array<double, 2> backflows{};
        bench.run(10'000);
        for (double& backflow : backflows) {
            bench.run(20'000, [&](const Survey& /*survey*/) {
                const FlowField outlet = bench.column(287);
                for (const CellFlow& cell : outlet.cells()) backflow += std::max(-cell.u.x, 0.F);
            });
        }
        fmt::print("backflow: {:.3g}, then {:.3g}\n", backflows[0], backflows[1]);
        EXPECT_GT(backflows[0], 1e-2) << "there is no backflow to test";
        EXPECT_LT(backflows[1], 1.25 * backflows[0]) << viscosity;
    }
}

TEST(Slider, SlammedFromEndToEndKeepsEveryLessonHealthy) {
    for (auto [name, scene] : lessons()) {
        if (scene.lesson->team) continue;  // its flow is that of another lesson
        if (name != openingLesson) coarsen(scene);
        SCOPED_TRACE(name);
        Bench bench(scene);
        const auto [lowest, highest] = reynoldsRangeOf(scene, bench->solver().plan().scale);
        for (const int steps : {300, 300, 12'000}) {
            for (const double reynolds : {lowest, highest}) {
                bench->setViscosity(scene.viscosityAt(reynolds));
                bench.run(steps);
            }
        }
        // A flow that is driven gently, or not at all, has not recovered from the thick fluid.
        if (scene.lesson->repeat && name != "channel") continue;
        EXPECT_THAT(badgesOf(bench.report()), Contains(testing::AnyOf("Eddy viscosity on", "Speed limited")));
    }
}

TEST(Cylinder, AtAReynoldsNumberOfAMillionStaysHealthyAndIsMarked) {
    Bench bench(loadLesson("cylinder", {"fluid.viscosity=1e-7"}));
    bench.run(100'000);
    const Report report = bench.report();
    EXPECT_THAT(badgesOf(report), testing::UnorderedElementsAre("Eddy viscosity on", "Under-resolved"));
    EXPECT_EQ(report.seen.bodies.at(0).gridNeeded, (Grid{48'000, 24'000}));  // 2 sqrt(Re) cells across it
}

TEST(Outlet, ReflectsUnderOneTwentiethOfAPulse) {
    for (const auto& [stream, height] :
         {std::pair("0", 0.5), std::pair("0", -0.5), std::pair("1", 0.5), std::pair("1", -0.5)}) {
        // A pulse in a stream, or in still fluid, made to run to the right only. Sound does 8.25 m/s.
        const std::string pulse = fmt::format("({})*exp(-((x-1.8)/0.08)^2)", height);
        Bench bench(
            lessonWith("cylinder", {},
                       {"domain.size=[2.4,0.1]", "probe=[]", fmt::format("sides.left.velocity=[{},0]", stream),
                        fmt::format("initial={{ pressure='{0}', velocity=['{1}+{0}/8.248', 0] }}", pulse, stream)}));
        std::array<double, 2> peaks{};
        for (const auto& [peak, steps] : {std::pair(peaks.data(), 230), std::pair(&peaks[1], 500)}) {
            for (int step = 0; step < steps; step += 2) {
                bench.run(2);
                // Of the two waves that make up the sound at this place, the one going out, and then the one coming
                // back.
                const CellFlow cell = bench.column(500).at({500, 12, 0});
                const double speed = (cell.u.x - std::stod(stream) * 0.07) / soundSpeed;
                *peak = std::max(*peak, std::abs(cell.excess + (peak == peaks.data() ? speed : -speed)));
            }
        }
        fmt::print("reflected: {:.3g}\n", peaks[1] / peaks[0]);
        EXPECT_LT(peaks[1], 0.05 * peaks[0]);
    }
}

}  // namespace
}  // namespace flumen
