// Flows that only a 3D scene has.
#include <numbers>

#include "runner/headless_run.hpp"
#include "scene/catalogue.hpp"
#include "support/lab.hpp"

namespace flumen {
namespace {

using namespace lab;
using std::numbers::pi;

TEST(Duct, HasTheExactPermeabilityAndNoCurrentsAcrossIt) {
    const Scene scene = loadLesson("packed-bed", {"body=[]", "domain={size=[0.001,0.004,0.004],cells=8}", "view={}",
                                                  "fluid.acceleration=[0.002,0,0]", "reference.length=0.004"});
    Simulation simulation(machine(), scene, teamOf({pocl()}));
    simulation.guarded([&] { EXPECT_TRUE(HeadlessRun(simulation, 100'000, [](auto...) {}).run(true)); });
    const double exact = 0.0351443 * 0.004 * 0.004;  // Boussinesq's series, for a square
    EXPECT_NEAR(reportOf(simulation).seen.bulk.permeability.value().value, exact, 0.003 * exact);
    const FlowField flow = simulation.solver().readFlow(scene.grid.box());
    for (const CellFlow& cell : flow.cells()) ASSERT_LT(std::hypot(cell.u.y, cell.u.z), 2e-7);  // of a stream of 0.03
}

TEST(Sphere, ThatSpinsInAHollowOneFeelsTheExactTorque) {
    const glm::dvec3 spin{0.2, -0.4, 0.4};
    Scene scene =
        loadLesson("cube", {"domain.cells=40", "fluid.viscosity=0.2", "sides={}", "reference={speed=0.2,length=0.4}"});
    const Point centre{{0.5, 0.5, 0.5}};
    scene.bodies = {{.shape = Box{{}, {{1, 1, 1}}}},
                    {.shape = Ball{centre, {0.45}}, .erases = true},
                    {.shape = Ball{centre, {0.25}}, .spin = {spin}}};
    Simulation simulation(machine(), scene, teamOf({pocl()}));
    stepTo(simulation, 1500);
    const glm::dvec3 exact = -8 * pi * 0.2 * spin / (std::pow(0.25, -3) - std::pow(0.45, -3));
    const Report report = reportOf(simulation);
    EXPECT_LT(glm::distance(report.seen.bodies.at(1).torque.value, exact), 0.015 * glm::length(exact));
    EXPECT_LT(glm::distance(report.seen.bodies.at(0).torque.value, -exact), 0.015 * glm::length(exact));
}

TEST(ThinWalls, In3dAHairlineSheetLetsNothingThroughAtAnyAngle) {
    for (const glm::dvec3 normal : {glm::dvec3(1, 0, 0), {1, 0.3, 0.2}, {1, 1, 1}}) {
        Scene scene = box({64, 16, 8});
        scene.initialPressure.reset();
        scene.initialVelocity = {Formula{"x < 12 ? 0.05 : 0"}};
        const glm::dvec3 middle{32.2, 8, 4};
        scene.bodies = {{.shape = Cylinder{{middle}, {middle + 1e-3 * normal}, {40}}}};
        Solver solver(machine(), scene, oneSlab(scene, {}));
        solver.advance(120);
        EXPECT_GT(solver.survey(false).topSpeed, 1e-3);
        const FlowField beyond = solver.readFlow(scene.grid.box().with(0, {50, 64}));
        EXPECT_THAT(beyond.cells(), testing::Each(CellFlow::fluid({}, 0)));
    }
}

TEST(HugeGrid, WithMoreThanTwoToThe32ValuesHasTheRightLastCells) {
    if (machine().device(pocl()).memoryBytes < std::uint64_t{18} << 30) GTEST_SKIP() << "It takes 14 GB of memory.";
    // In a few steps, the last planes of a long box and of a short one cannot tell which they are in.
    const auto lastPlanes = [](int planes) {
        const Scene scene =
            loadLesson("cube", {fmt::format("domain={{size=[{},1,1],cells={}}}", planes / 640.0, planes),
                                "solver={collision='bgk',precision='fp16'}", "probe=[]", "view={}"});
        Solver solver(machine(), scene, oneSlab(scene, chooseTiling(machine().device(pocl()), sketchPlan(scene), {})));
        const glm::ivec3 nearTheEnd{planes - 3, 636, 637};
        solver.writeFlow({CellBox::of(nearTheEnd), {CellFlow::fluid({0.05, 0.02, 0.01}, 0.01)}});
        solver.advance(4);
        return solver.readFlow(scene.grid.box().with(0, {planes - 8, planes})).cells();
    };
    const std::vector<CellFlow> expected = lastPlanes(32);
    EXPECT_NE(expected.back().u, glm::vec3(0));
    EXPECT_TRUE(lastPlanes(640) == expected);
}

}  // namespace
}  // namespace flumen
