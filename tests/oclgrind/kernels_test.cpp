#include "serial/serial_solver.hpp"
#include "support/lab.hpp"

namespace flumen {
namespace {

using namespace lab;

class UnderOclgrind : public testing::TestWithParam<int> {};

TEST_P(UnderOclgrind, EveryKernelRunsCleanlyInRoomyAndInTightRings) {
    ASSERT_THAT(machine().device(0).name, testing::HasSubstr("Simulator"));
    Scene scene = box({36, 32}, sideMixes()[GetParam()]);
    scene.bodies = {{.shape = Circle{{{18, 30}}, {4}}}};
    SerialSolver serial(scene, makePlan(scene));
    serial.advance(9);

    // Oclgrind cannot build two programs at once, so the one that every tiling needs goes first.
    SlabPrograms(machine(), machine().device(0), makePlan(scene), {}).wait();
    for (const Tiling& tiling : {smallGpuMarch, smallCpuMarch}) {
        Solver solver(machine(), scene, oneSlab(scene, tiling, 0));
        solver.advance(4);
        solver.arrange({.slabs = {{0, 0, {0, 36}, tiling}}, .haloDepth = 4, .savesMemory = true});
        solver.advance(5);
        EXPECT_LT(largestDifference(solver.readFlow(scene.grid.rect()), serial.flow()), 1e-6);
        EXPECT_FALSE(solver.survey(true).ruin);
        EXPECT_LT(glm::distance(readBodies(solver, 0).at(0).force.value, serial.force()), 1e-5);
        solver.setBodies({});
        solver.advance(3);
    }
}

INSTANTIATE_TEST_SUITE_P(EveryMixOfSides, UnderOclgrind, testing::Range(0, static_cast<int>(sideMixes().size())));

}  // namespace
}  // namespace flumen
