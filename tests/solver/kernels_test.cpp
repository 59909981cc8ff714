#include "serial/serial_solver.hpp"
#include "support/generators.hpp"
#include "support/lab.hpp"

namespace flumen {
namespace {

using namespace lab;

/// FP32 rounds each of some tens of steps at about 1e-8. A wrong rule on one link shows as 1e-4 or more.
constexpr double roundingOnly = 1e-6;

class Kernels : public testing::TestWithParam<int> {};

TEST_P(Kernels, AgreeWithTheSerialSolverAndGiveTheSameBitsInEverySchedule) {
    EXPECT_TRUE(rc::check([] {
        const Grid grid{anyInt(4, 40), anyInt(4, 32)};
        Scene scene = box(grid, sideMixes()[GetParam()]);
        for (int count = anyInt(0, 5); count > 0; --count) scene.bodies.push_back(anyBody(grid));
        const int steps = anyInt(1, 30);

        SerialSolver serial(scene, makePlan(scene));
        serial.advance(steps);
        Solver plain(machine(), scene, oneSlab(scene, {}));
        plain.advance(steps);
        RC_ASSERT(largestDifference(plain.readFlow(grid.rect()), serial.flow()) < roundingOnly);

        for (const Tiling& tiling : {smallGpuMarch, smallCpuMarch}) {
            Solver marching(machine(), scene, oneSlab(scene, tiling));
            marching.advance(steps);
            RC_ASSERT(marching.survey(true).checksum == plain.survey(true).checksum);
        }
    }));
}

INSTANTIATE_TEST_SUITE_P(EveryMixOfSides, Kernels, testing::Range(0, static_cast<int>(sideMixes().size())));

TEST(Platforms, PoclWithRusticlAgreesWithPoclAloneAndWithTheSerialSolver) {
    const Scene scene = tunnel();
    const FlowField mixed = flowAfter(scene, teamOf({pocl(), rusticl()}, {0.5, 0.5}), 1000);
    EXPECT_LT(largestDifference(mixed, flowAfter(scene, teamOf({pocl()}), 1000)), 1e-5);
    SerialSolver serial(scene, makePlan(scene));
    serial.advance(1000);
    EXPECT_LT(largestDifference(mixed, serial.flow()), 1e-5);
}

TEST(Checksum, ChangesWithOneCell) {
    const Scene scene = tunnel();
    Solver solver(machine(), scene, oneSlab(scene, {}));
    const std::uint64_t before = solver.survey(true).checksum;
    FlowField cell = solver.readFlow({{95, 96}, {31, 32}});
    cell.at(95, 31).ux += 1e-6F;
    solver.writeFlow(cell);
    EXPECT_NE(solver.survey(true).checksum, before);
}

}  // namespace
}  // namespace flumen
