#include <cmath>
#include <fstream>
#include <numbers>
#include <sstream>

#include "output/steadiness.hpp"
#include "scene/catalogue.hpp"
#include "support/lab.hpp"

namespace flumen {
namespace {

using namespace lab;

Report settled(const Scene& scene) {
    Simulation simulation(machine(), scene, teamOf({pocl()}));
    stepTo(simulation, 0);
    SteadinessWatch watch(simulation.solver());
    do {
        stepTo(simulation, simulation.step() + watch.interval());
    } while (watch.measureChange(simulation.solver()) > SteadinessWatch::tolerance && simulation.step() < 1'000'000);
    EXPECT_LT(simulation.step(), 1'000'000) << "it never settled";
    return reportOf(simulation);
}

glm::dvec2 velocityAt(const Report& report, std::size_t probe) {
    return report.readings.at(probe).value().velocity.value;
}
double pressureAt(const Report& report, std::size_t probe) { return report.readings.at(probe).value().pressure.value; }

/// Prints the figure as well, since the docs quote it.
double noted(std::string_view name, double value) {
    fmt::print("{}: {:.3g}\n", name, value);
    return value;
}

TEST(Poiseuille, ABodyForceGivesTheExactParabolaWithinHalfAPerCent) {
    Scene scene = loadScene("channel");
    scene.probes.clear();
    for (int row = 0; row <= 40; ++row) scene.probes.push_back({"", {{1.5, row / 40.0}}});
    const Report report = settled(scene);
    double error = 0;
    for (std::size_t i = 0; i < scene.probes.size(); ++i) {
        const double y = scene.probes[i].at.value.y;
        error = std::max(error, std::abs(velocityAt(report, i).x - 4 * y * (1 - y)));
    }
    EXPECT_LT(noted("largest error over peak speed", error), 0.005);
}

TEST(Poiseuille, AnInletAndAnOutletGiveTheExactProfileAndPressureDrop) {
    Scene scene = loadScene("channel", {"fluid.acceleration=[0,0]", "fluid.density=1000", "sides.right.type=outlet",
                                        R"toml(sides.left={ type="inlet", velocity=["4*y*(1-y)", 0] })toml"});
    scene.probes = {{"", {{0.5, 0.5}}}, {"", {{2, 0.5}}}, {"", {{2, 0.25}}}, {"", {{3, 0.5}}}};
    const Report report = settled(scene);
    const double gradient = 8 * 1000 * 0.05;  // 8 rho nu U / H^2
    EXPECT_NEAR(velocityAt(report, 1).x, 1, 0.005);
    EXPECT_NEAR(velocityAt(report, 2).x, 0.75, 0.005);
    EXPECT_NEAR((pressureAt(report, 0) - pressureAt(report, 1)) / 1.5, gradient, 0.005 * gradient);
    EXPECT_NEAR(pressureAt(report, 0), 2.5 * gradient, 0.01 * 2.5 * gradient);
    EXPECT_NEAR(velocityAt(report, 3).x, 1, 0.01);
}

/// The largest distance of the cavity's centre lines from a published table, over the speed of the lid.
double cavityError(const std::string& table, const std::vector<std::string>& settings) {
    Scene scene = loadScene("cavity", settings);
    scene.probes.clear();
    std::vector<double> published;
    std::ifstream file(FLUMEN_REFERENCE "/" + table);
    for (std::string line; std::getline(file, line);) {
        double y = 0;
        double u = 0;
        double x = 0;
        double v = 0;
        char comma = 0;
        if (!(std::istringstream(line) >> y >> comma >> u >> comma >> x >> comma >> v)) continue;
        scene.probes.insert(scene.probes.end(), {{"", {{0.5, y}}}, {"", {{x, 0.5}}}});
        published.insert(published.end(), {u, v});
    }
    EXPECT_EQ(published.size(), 34);
    const Report report = settled(scene);
    double error = 0;
    for (std::size_t i = 0; i < published.size(); ++i) {
        error = std::max(error, std::abs(velocityAt(report, i)[i % 2 == 0 ? 0 : 1] - published[i]));
    }
    return noted(table, error);
}

TEST(Cavity, MatchesGhiaAtRe100) { EXPECT_LT(cavityError("cavity_re100.csv", {"fluid.viscosity=0.01"}), 0.012); }

TEST(Cavity, MatchesBotellaAndPeyretAtRe1000) { EXPECT_LT(cavityError("cavity_re1000.csv", {}), 0.005); }

TEST(Cavity, AnEquilibriumLidHasTheErrorThatTheDocsState) {
    EXPECT_LT(cavityError("cavity_re1000.csv", {"sides.top.scheme=equilibrium"}), 0.006);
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
        for (const std::string_view side : sideNames) settings.push_back(fmt::format("sides.{}.type={}", side, type));
        Simulation simulation(machine(), loadScene("channel", settings), teamOf({pocl()}));
        stepTo(simulation, 640);
        const Report report = reportOf(simulation);
        const double exact = std::exp(-2 * 0.05 * std::numbers::pi * std::numbers::pi * report.time.value);
        EXPECT_NEAR(velocityAt(report, 0).x, exact, 0.005 * exact) << type;  // (k dx)^2 is 0.01
    }
}

TEST(Outlet, LetsAVortexStreetLeaveWithoutShakingTheTunnel) {
    Scene scene = loadScene("cylinder");
    scene.probes = {{"", {{2.39, 0.05}}}, {"", {{2.39, 1.15}}}};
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
    std::vector<double> upCrossings;
    double before = 1;
    for (int step = 10'000; step < 30'000; step += 16) {
        stepTo(simulation, step);
        const double now = readProbes(simulation.solver(), 0)[0].value().velocity.value.y;
        if (before < 0 && now >= 0) upCrossings.push_back(simulation.solver().plan().scale.time(step).value);
        before = now;
    }
    ASSERT_GT(upCrossings.size(), 5);
    const double period = (upCrossings.back() - upCrossings.front()) / static_cast<double>(upCrossings.size() - 1);
    // Williamson's fit, for an unbounded stream. Walls 12 diameters apart and a near inlet add a few per cent.
    const double unbounded = 0.1816 - 3.3265 / scene.reynolds() + 0.00016 * scene.reynolds();
    EXPECT_NEAR(noted("Strouhal number", scene.referenceTime().value / period), 1.04 * unbounded, 0.04 * unbounded);
}

}  // namespace
}  // namespace flumen
