#include "serial/serial_solver.hpp"
#include "support/lab.hpp"

namespace flumen {
namespace {

using namespace lab;

class UnderOclgrind : public testing::TestWithParam<std::pair<Grid, std::string>> {};

TEST_P(UnderOclgrind, EveryKernelRunsCleanlyInRoomyAndInTightRings) {
    ASSERT_THAT(machine().device(0).name, testing::HasSubstr("Simulator"));
    Scene scene = box(GetParam().first, GetParam().second);
    const Grid& grid = scene.grid;
    scene.bodies = {{.shape = Ball{{{grid.nx / 2.0, grid.ny - 2, 2}}, {grid.ny / 8.0 + 1}}}};
    const auto serial = SerialSolver::of(scene);
    serial->advance(9);

    // Oclgrind cannot build two programs at once, so the one that every tiling needs goes first.
    SlabPrograms(machine(), machine().device(0), makePlan(scene), {}).wait();
    for (const Tiling& tiling : {smallGpuMarchOn(grid), smallCpuMarchOn(grid)}) {
        Solver solver(machine(), scene, oneSlab(scene, tiling, 0));
        solver.advance(4);
        solver.arrange({.slabs = {{0, 0, {0, grid.nx}, tiling}}, .haloDepth = 4, .savesMemory = true});
        solver.advance(5);
        EXPECT_LT(largestDifference(solver.readFlow(scene.grid.box()), serial->flow()), 1e-6);
        EXPECT_FALSE(solver.survey(true).ruin);
        EXPECT_LT(glm::distance(readBodies(solver, 0).at(0).force.value, serial->force()), 1e-5);
        if (grid.dimensions() == 3) {
            EXPECT_GT(solver.vortices({grid.box()}, 1e-6F, 1000).quads, 0);
        }
        solver.setBodies({});
        solver.advance(3);
    }
}

std::vector<std::pair<Grid, std::string>> cases() {
    std::vector<std::pair<Grid, std::string>> all;
    for (const std::string& mix : sideMixes()) all.emplace_back(Grid{36, 32}, mix);
    for (const int mix : {0, 2}) all.emplace_back(Grid{6, 8, 4}, sideMixesIn3d()[mix]);
    return all;
}

INSTANTIATE_TEST_SUITE_P(EveryMixOfSides, UnderOclgrind, testing::ValuesIn(cases()));

}  // namespace
}  // namespace flumen
