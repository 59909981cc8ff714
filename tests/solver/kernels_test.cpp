#include "serial/serial_solver.hpp"
#include "support/generators.hpp"
#include "support/lab.hpp"

namespace flumen {
namespace {

using namespace lab;

/// FP32 rounds each of some tens of steps at about 1e-8. A wrong rule on one link shows as 1e-4 or more.
constexpr double roundingOnly = 1e-6;

/// Random grids and bodies, which `adjust` may change further.
void checkAgainstSerialSolver(int dimensions, const std::string& text, bool bodiesSlide,
                              const std::function<void(Scene&)>& adjust = {}) {
    EXPECT_TRUE(rc::check([&] {
        // Grids that are padded alike share their programs.
        const Grid grid = dimensions == 2 ? Grid{anyInt(4, 40), anyInt(4, 32)} : Grid{anyInt(4, 24), anyInt(9, 16), 8};
        Scene scene = box(grid, text);
        for (int count = anyInt(0, 5); count > 0; --count) scene.bodies.push_back(anyBody(grid));
        // Whether anything slides is a switch of the default's kernels, and each build takes seconds.
        if (!bodiesSlide)
            for (Body& body : scene.bodies) body = {.shape = body.shape, .erases = body.erases};
        if (bodiesSlide) scene.bodies.push_back({.shape = Ball{{{-9, -9, 0}}, {1}}, .spin = {{0, 0, 0.01}}});
        if (adjust) adjust(scene);
        const int steps = anyInt(1, 30);

        const auto serial = SerialSolver::of(scene);
        serial->advance(steps);
        Solver plain(machine(), scene, oneSlab(scene, {}));
        plain.advance(steps);
        RC_ASSERT(largestDifference(plain.readFlow(grid.box()), serial->flow()) < roundingOnly);
        glm::dvec3 force{};
        for (const BodyReading& body : readBodies(plain, 0)) force += body.force.value;
        RC_ASSERT(glm::distance(force, serial->force()) < 10 * roundingOnly);

        for (const Tiling& tiling : {smallGpuMarchOn(grid), smallCpuMarchOn(grid)}) {
            Solver marching(machine(), scene, oneSlab(scene, tiling));
            marching.advance(steps);
            RC_ASSERT(marching.survey(true).checksum == plain.survey(true).checksum);
            RC_ASSERT(marching.loadHistory() == plain.loadHistory());
        }
    }));
}

class Sides : public testing::TestWithParam<int> {};

TEST_P(Sides, AgreeWithTheSerialSolverAndGiveTheSameBitsInEverySchedule) {
    checkAgainstSerialSolver(2, sideMixes()[GetParam()], GetParam() >= 1 && GetParam() <= 4);
}

INSTANTIATE_TEST_SUITE_P(EveryMix, Sides, testing::Range(0, static_cast<int>(sideMixes().size())));

class SidesIn3d : public testing::TestWithParam<int> {};

TEST_P(SidesIn3d, AgreeWithTheSerialSolverAndGiveTheSameBitsInEverySchedule) {
    checkAgainstSerialSolver(3, sideMixesIn3d()[GetParam()], GetParam() > 0,
                             [](Scene& scene) { scene.viscosity = {anyInt(0, 1) == 0 ? 0.04 : 3e-4}; });
}

INSTANTIATE_TEST_SUITE_P(EveryMix, SidesIn3d, testing::Range(0, static_cast<int>(sideMixesIn3d().size())));

class MethodsIn3d : public testing::TestWithParam<const char*> {};

TEST_P(MethodsIn3d, AgreeWithTheSerialSolverAndGiveTheSameBitsInEverySchedule) {
    checkAgainstSerialSolver(3, std::string("fluid.acceleration = [1e-5, 0, -2e-5]\n") + GetParam(), true,
                             [](Scene& scene) { scene.viscosity = {anyInt(0, 1) == 0 ? 0.04 : 3e-4}; });
}

INSTANTIATE_TEST_SUITE_P(EveryKind, MethodsIn3d,
                         testing::Values("solver.collision = 'bgk'",
                                         "solver = { collision = 'trt', smagorinsky = 0.1 }",
                                         "solver = { collision = 'mrt', precision = 'fp64' }",
                                         "solver.collision = 'regularized'"));

class Methods : public testing::TestWithParam<const char*> {};

TEST_P(Methods, AgreeWithTheSerialSolverAndGiveTheSameBitsInEverySchedule) {
    // Thin enough, at times, for the eddy viscosity to act in some cells and not in others.
    checkAgainstSerialSolver(2, sideMixes()[0] + "\nfluid.acceleration = [1e-5, 0]\n" + GetParam(), true,
                             [](Scene& scene) { scene.viscosity = {anyInt(0, 1) == 0 ? 0.04 : 3e-4}; });
}

INSTANTIATE_TEST_SUITE_P(EveryKind, Methods,
                         testing::Values("solver.collision = 'bgk'",
                                         "solver = { collision = 'bgk', smagorinsky = 0.2 }",
                                         "solver = { collision = 'trt', smagorinsky = 0.1 }",
                                         "solver = { collision = 'mrt', smagorinsky = 0.17 }",
                                         "solver.collision = 'regularized'", "solver.precision = 'fp64'"));

TEST(Guards, OfTheInletAndOfTheSpeedAgreeWithTheSerialSolver) {
    checkAgainstSerialSolver(2, sideMixes()[0], false, [](Scene& scene) {
        scene.initialPressure = Formula{"0.11*sin(y/7)"};
        scene.initialVelocity = {Formula{"0.33*sin(x/9)"}, Formula{"0"}};
    });
}

class Dimensions : public testing::TestWithParam<Grid> {};

TEST_P(Dimensions, HalfStorageStaysWithinItsRoundingOfFp32AndDoesNotDependOnTheSplit) {
    Scene scene = tunnel(GetParam());
    const FlowField single = flowAfter(scene, teamOf({pocl()}), 400);
    scene.method.precision = Precision::fp16;
    const double difference = largestDifference(flowAfter(scene, teamOf({pocl()}), 400), single);
    EXPECT_THAT(difference, testing::AllOf(testing::Gt(1e-6), testing::Lt(1e-4)));  // 11 bits of values near 0.02
    EXPECT_EQ(checksumAfter(scene, teamOf({pocl(), pocl(1)}, {0.37, 0.63}), 1003),
              checksumAfter(scene, teamOf({pocl()}), 1003));

    Solver onGpu(machine(), scene, oneSlab(scene, smallGpuMarchOn(scene.grid)));
    onGpu.advance(400);
    EXPECT_LT(largestDifference(onGpu.readFlow(scene.grid.box()), single), 1e-4);
}

TEST_P(Dimensions, TheAlarmNamesTheStepAndTheCellInEverySchedule) {
    const Scene scene = tunnel(GetParam());
    const glm::ivec3 place{70, 13, scene.grid.nz / 2};
    for (const Tiling& tiling : {Tiling{}, smallGpuMarchOn(scene.grid), smallCpuMarchOn(scene.grid)}) {
        Solver solver(machine(), scene, oneSlab(scene, tiling));
        solver.advance(12);
        EXPECT_FALSE(solver.ruin());
        solver.writeFlow({CellBox::of(place), {CellFlow::fluid({}, 9)}});
        solver.advance(24);
        EXPECT_EQ(solver.ruin().value().step, 12);
        EXPECT_EQ(solver.ruin().value().cell, place);
    }
}

INSTANTIATE_TEST_SUITE_P(TwoAndThree, Dimensions, testing::Values(Grid{96, 32}, Grid{96, 16, 8}));

TEST(Platforms, PoclWithRusticlAgreesWithPoclAloneAndWithTheSerialSolver) {
    const Scene scene = tunnel();
    const FlowField mixed = flowAfter(scene, teamOf({pocl(), rusticl()}, {0.5, 0.5}), 1000);
    EXPECT_LT(largestDifference(mixed, flowAfter(scene, teamOf({pocl()}), 1000)), 1e-5);
    const auto serial = SerialSolver::of(scene);
    serial->advance(1000);
    EXPECT_LT(largestDifference(mixed, serial->flow()), 1e-5);
}

TEST(Checksum, ChangesWithOneCell) {
    const Scene scene = tunnel();
    Solver solver(machine(), scene, oneSlab(scene, {}));
    const std::uint64_t before = solver.survey(true).checksum;
    FlowField cell = solver.readFlow({{95, 96}, {31, 32}});
    cell.at({95, 31, 0}).u.x += 1e-6F;
    solver.writeFlow(cell);
    EXPECT_NE(solver.survey(true).checksum, before);
}

}  // namespace
}  // namespace flumen
