#include <cmath>
#include <numbers>

#include "runner/headless_run.hpp"
#include "scene/catalogue.hpp"
#include "support/lab.hpp"

namespace flumen {
namespace {

using namespace lab;

Report settled(const Scene& scene) {
    Simulation simulation(machine(), scene, teamOf({pocl()}));
    simulation.guarded(
        [&] { EXPECT_TRUE(HeadlessRun(simulation, 1'000'000, [](auto...) {}).run(true)) << "it never settled"; });
    return reportOf(simulation);
}

glm::dvec3 velocityAt(const Report& report, std::size_t probe) {
    return report.seen.probes.at(probe).value().velocity.value;
}
double pressureAt(const Report& report, std::size_t probe) {
    return report.seen.probes.at(probe).value().pressure.value;
}

/// Prints the figure as well, since the docs quote it.
double noted(std::string_view name, double value) {
    fmt::print("{}: {:.3g}\n", name, value);
    return value;
}

TEST(Poiseuille, AnInletAndAnOutletGiveTheExactProfileAndPressureDrop) {
    Scene scene = loadScene("channel", {"fluid.acceleration=[0,0]", "fluid.density=1000", "sides.right.type=outlet",
                                        R"toml(sides.left={ type="inlet", velocity=["4*y*(1-y)", 0] })toml"});
    scene.probes = {{"", {{0.5, 0.5, 0}}}, {"", {{2, 0.5, 0}}}, {"", {{2, 0.25, 0}}}, {"", {{3, 0.5, 0}}}};
    const Report report = settled(scene);
    const double gradient = 8 * 1000 * 0.05;  // 8 rho nu U / H^2
    EXPECT_NEAR(velocityAt(report, 1).x, 1, 0.005);
    EXPECT_NEAR(velocityAt(report, 2).x, 0.75, 0.005);
    EXPECT_NEAR((pressureAt(report, 0) - pressureAt(report, 1)) / 1.5, gradient, 0.005 * gradient);
    EXPECT_NEAR(pressureAt(report, 0), 2.5 * gradient, 0.01 * 2.5 * gradient);
    EXPECT_NEAR(velocityAt(report, 3).x, 1, 0.01);
}

TEST(Cavity, HasNoWigglesAlongItsLidOnACoarseGrid) {
    for (const char* viscosity : {"fluid.viscosity=0.0003125", "fluid.viscosity=0.0001"}) {
        const FlowField flow =
            flowAfter(loadScene("cavity", {"domain.cells=128", viscosity}), teamOf({pocl()}), 20'000);
        double wiggle = 0;
        for (int x = 20; x < 100; ++x) {
            wiggle = std::max<double>(wiggle, std::abs(flow.at({x - 1, 127, 0}).u.x - 2 * flow.at({x, 127, 0}).u.x +
                                                       flow.at({x + 1, 127, 0}).u.x));
        }
        EXPECT_LT(noted("wiggle over the lid's speed", wiggle / 0.1), 0.01)
            << viscosity;  // over 0.1 with no bulk viscosity
    }
}

TEST(Cavity, KeepsItsMass) {
    for (const std::string scheme : {"bounce-back", "equilibrium"}) {
        Simulation simulation(machine(), loadScene("cavity", {"sides.top.scheme=" + scheme}), teamOf({pocl()}));
        stepTo(simulation, 50'000);
        EXPECT_LT(std::abs(noted("drift in mass", reportOf(simulation).survey.meanExcess)), 5e-7) << scheme;
    }
}

TEST(TaylorGreen, DecaysAtTheExactRateBetweenPeriodicSidesAndBetweenSlipSides) {
    // The lines x = 0, y = 0 and so on are mirrors of this flow, so slip sides there change nothing.
    for (const std::string type : {"periodic", "slip"}) {
        std::vector<std::string> settings{"domain.size=[2,2]",
                                          "domain.cells=64",
                                          "fluid.acceleration=[0,0]",
                                          R"toml(initial.velocity=["sin(pi*x)*cos(pi*y)", "-cos(pi*x)*sin(pi*y)"])toml",
                                          "initial.pressure='(cos(2*pi*x)+cos(2*pi*y))/4'",
                                          "probe.middle.at=[0.5,0]"};
        for (const std::string_view side : std::span(sideNames).first(4))
            settings.push_back(fmt::format("sides.{}.type={}", side, type));
        Simulation simulation(machine(), loadScene("channel", settings), teamOf({pocl()}));
        stepTo(simulation, 640);
        const Report report = reportOf(simulation);
        const double exact = std::exp(-2 * 0.05 * std::numbers::pi * std::numbers::pi * report.time.value);
        EXPECT_NEAR(velocityAt(report, 0).x, exact, 0.005 * exact) << type;  // (k dx)^2 is 0.01
    }
}

TEST(Outlet, LetsAVortexStreetLeaveWithoutShakingTheTunnel) {
    Scene scene = loadScene("cylinder");
    scene.probes = {{"", {{2.39, 0.05, 0}}}, {"", {{2.39, 1.15, 0}}}};
    Simulation simulation(machine(), scene, teamOf({pocl()}));
    double swing = 0;
    for (int step = 12'000; step < 16'000; step += 200) {
        stepTo(simulation, step);
        const Report report = reportOf(simulation);
        swing = std::max(swing, std::abs(pressureAt(report, 0) - pressureAt(report, 1)));
    }
    // This far from the wake the street has no pressure of its own. An outlet that only copies gives over 0.7 Pa.
    EXPECT_LT(noted("pressure across the outlet", swing), 0.1);
}

TEST(Cylinder, TheOpeningLessonShedsAtThePublishedRate) {
    const Scene scene = loadScene("cylinder");
    Simulation simulation(machine(), scene, teamOf({pocl()}));
    stepTo(simulation, 25'000);
    const Report report = reportOf(simulation);
    // Williamson's fit, for an unbounded stream. Walls 12 diameters apart and a near inlet add a few per cent.
    const double unbounded = 0.1816 - 3.3265 / scene.reynolds() + 0.00016 * scene.reynolds();
    EXPECT_NEAR(noted("Strouhal number", report.seen.bodies.at(0).shedding.value().strouhal), 1.04 * unbounded,
                0.04 * unbounded);
    EXPECT_THAT(badgesOf(report), testing::IsEmpty());
}

TEST(Strokes, AreCurvedWallsToo) {
    // A tilted channel between two strokes, pushed along itself. A staircase would be off by several per cent.
    const auto errorWith = [](int cells) {
        Scene scene =
            loadScene("channel", {"domain.size=[3,1]", fmt::format("domain.cells={}", cells), "fluid.viscosity=1",
                                  "fluid.acceleration=[60,20]", "sides.bottom.type=periodic", "sides.top.type=periodic",
                                  "probe.middle.at=[1.5,0.01]"});
        for (const double shift : {-1.0, 0.0, 1.0})
            scene.bodies.push_back({.shape = Stroke{{{{-3, shift - 1, 0}}, {{6, shift + 2, 0}}}, {0.3}}});
        const double width = 3 / std::sqrt(10.0) - 0.6;
        const double offset = 0.01 * 3 / std::sqrt(10.0);
        const double exact = 60 * (width * width / 4 - offset * offset) / 2;
        return std::abs(velocityAt(settled(scene), 0).x / exact - 1);
    };
    const double coarse = noted("error, 11 cells wide", errorWith(96));
    EXPECT_LT(coarse, 0.01);
    EXPECT_LT(noted("error, 22 cells wide", errorWith(192)), coarse / 3);
}

TEST(Belt, CarriesTheFluidAlongAndBearsItsWeight) {
    // A belt across a periodic box makes a channel, whose walls are not on the faces of cells.
    Scene scene =
        lessonWith("channel", {{.shape = Box{{{-1, 0.113, 0}}, {{4, 0.4, 0}}}}},
                   {"domain.cells=96", "fluid.density=1000", "sides.bottom.type=periodic", "sides.top.type=periodic"});
    for (const double sliding : {0.0, 0.2}) {
        scene.bodies[0].velocity = {{sliding, 0, 0}};
        const Report report = settled(scene);
        const double weight = 1000 * 0.4 * 3 * report.seen.bulk.porosity;
        EXPECT_NEAR(report.seen.bodies.at(0).force.value.x, weight, 0.01 * weight);
        EXPECT_NEAR(velocityAt(report, 0).x, sliding + 4 * 0.1 * 0.613, 0.003);  // g y (h - y) / (2 viscosity)
    }
}

TEST(PressureSides, DriveTheExactFlowAndKeepTheirPressure) {
    Scene scene = loadScene("channel", {"fluid.acceleration=[0,0]", "fluid.density=1000",
                                        R"(sides.left={ type="pressure", pressure=101200 })",
                                        R"(sides.right={ type="pressure", pressure=100000 })"});
    const Report report = settled(scene);
    EXPECT_NEAR(velocityAt(report, 0).x, 1, 0.002);
    EXPECT_NEAR(pressureAt(report, 0), 100'600, 2);
}

TEST(Inlet, FollowsItsHistory) {
    const Scene scene =
        loadScene("channel", {"fluid.acceleration=[0,0]", "sides.right.type=outlet", "probe.middle.at=[0,0.5]",
                              R"toml(sides.left={ type="inlet", velocity=["4*y*(1-y)", 0], scale="sin(t)" })toml"});
    Simulation simulation(machine(), scene, teamOf({pocl()}));
    for (int step = 1000; step <= 8000; step += 1000) {
        stepTo(simulation, step);
        const Report report = reportOf(simulation);
        EXPECT_NEAR(velocityAt(report, 0).x, std::sin(report.time.value), 0.005);
    }
}

}  // namespace
}  // namespace flumen
