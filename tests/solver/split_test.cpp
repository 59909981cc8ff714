#include "support/generators.hpp"
#include "support/lab.hpp"

namespace flumen {
namespace {

using namespace lab;

Arrangement anyArrangement(const Plan& plan) {
    std::vector<double> weights{1.0 * anyInt(1, 9)};
    for (int more = anyInt(0, 3); more > 0; --more) weights.insert(weights.begin() + anyInt(0, 1), anyInt(0, 9));
    Arrangement arrangement{.layout = anyInt(0, 1) == 0 ? BufferLayout::perDevice : BufferLayout::subBuffers,
                            .haloDepth = anyInt(1, 20),
                            .halosThroughHost = anyInt(0, 1) == 0,
                            .savesMemory = anyInt(0, 2) == 0};
    for (int id = 0; const Range planes : partition(plan.grid.nx, weights, anyInt(1, 4))) {
        const int device = pocl(++id % 2);
        if (planes.empty()) continue;
        Tiling tiling = anyInt(0, 3) == 0 ? Tiling{} : chooseTiling(machine().device(device), plan, {});
        if (plan.grid.dimensions() == 3 && tiling.steps > 1) tiling = smallCpuMarchOn(plan.grid);
        if (plan.grid.dimensions() == 3 && anyInt(0, 1) == 0) tiling.buffers = kernel::MOST_BUFFERS;
        arrangement.slabs.push_back({id, device, planes, tiling});
        arrangement.haloDepth = std::min(arrangement.haloDepth, planes.size());
    }
    return arrangement;
}

class SplitIn : public testing::TestWithParam<int> {};

TEST_P(SplitIn, NoArrangementChangesTheAnswerWhateverIsDrawnMeanwhile) {
    EXPECT_TRUE(rc::check([is3d = GetParam() == 3] {
        const Grid grid = is3d ? Grid{anyInt(4, 60), anyInt(9, 16), 8} : Grid{anyInt(4, 200), anyInt(4, 32)};
        const Scene scene = box(grid, (is3d ? sideMixesIn3d() : sideMixes())[anyInt(0, 1) == 0 ? 0 : 2]);
        Solver whole(machine(), scene, oneSlab(scene, {}));
        Solver split(machine(), scene, anyArrangement(whole.plan()));
        std::vector<Body> bodies;
        for (int round = 0; round < 5; ++round) {
            if (bodies.empty() || anyInt(0, 2) > 0) {
                bodies.push_back(anyBody(grid));
            } else {
                bodies.pop_back();
            }
            const int steps = anyInt(1, 30);
            for (Solver* solver : {&whole, &split}) {
                solver->setBodies(bodies);
                solver->advance(steps);
            }
            split.arrange(anyArrangement(whole.plan()));
            RC_ASSERT(split.survey(true).checksum == whole.survey(true).checksum);
            RC_ASSERT(split.loadHistory() == whole.loadHistory());
            RC_ASSERT(split.measureLoads() == whole.measureLoads());
        }
    }));
}

INSTANTIATE_TEST_SUITE_P(TwoAndThreeDimensions, SplitIn, testing::Values(2, 3));

TEST(Split, OneTwoAndThreeSlabsAgreeWithAnObstacleAcrossACut) {
    const Scene scene = tunnel();
    const std::uint64_t expected = checksumAfter(scene, teamOf({pocl()}), 203);
    for (const int stepsPerPass : {1, 3, 8, 16}) {
        for (Team team : {teamOf({pocl()}), teamOf({pocl(), pocl(1)}, {0.5, 0.5}),
                          teamOf({pocl(), pocl(1), pocl()}, {0.47, 0.2, 0.33})}) {
            team.stepsPerPass = stepsPerPass;
            EXPECT_EQ(checksumAfter(scene, team, 203), expected)
                << team.members.size() << " slabs, " << stepsPerPass << " a pass";
        }
    }
}

TEST_P(SplitIn, AnEditGivesWhatTheSameBodiesGiveFromTheStart) {
    EXPECT_TRUE(rc::check([is3d = GetParam() == 3] {
        const Grid grid = is3d ? Grid{anyInt(4, 30), anyInt(9, 16), 8} : Grid{anyInt(4, 60), anyInt(4, 32)};
        // The plan follows the bodies that a scene opens with: their fastest surface, and their resistance to an inlet.
        Scene scene = box(grid, is3d ? sideMixesIn3d()[2] : sideMixes()[anyInt(0, 1) == 0 ? 6 : 2]);
        scene.bodies = {{.shape = Ball{{{-9, -9, 0}}, {1}}, .velocity = {{0.06, 0, 0}}}, anyBody(grid), anyBody(grid)};
        Solver edited(machine(), scene, anyArrangement(makePlan(scene)));
        scene.bodies.back() = anyBody(grid);
        edited.setBodies(scene.bodies);
        edited.restart();
        Solver fresh(machine(), scene, oneSlab(scene, {}));
        edited.advance(20);
        fresh.advance(20);
        RC_ASSERT(edited.survey(true).checksum == fresh.survey(true).checksum);
        RC_ASSERT(edited.measureLoads() == fresh.measureLoads());
    }));
}

TEST(Split, KeepingThePocketsMassDoesNotDependOnIt) {
    Scene scene = box({96, 32}, sideMixes().back());
    scene.bodies = {{.shape = Ball{{{47.3, 20, 0}}, {6.2}}}, {.shape = Stroke{{{{70, -1, 0}}, {{75, 40, 0}}}, {1.3}}}};
    EXPECT_EQ(checksumAfter(scene, teamOf({pocl(), pocl(1), pocl()}, {0.5, 0.25, 0.25}), 2500),
              checksumAfter(scene, teamOf({pocl()}), 2500));
}

Arrangement cutAt(int plane, int haloDepth = 4) {
    return {.slabs = {{0, pocl(), {0, plane}}, {1, pocl(1), {plane, 96}}}, .haloDepth = haloDepth};
}

TEST(Split, MovingACutMovesOnlyThePlanesThatChangeOwner) {
    Solver solver(machine(), tunnel(), cutAt(48));
    solver.arrange(cutAt(53));
    EXPECT_EQ(solver.chain().planesMoved(), 5);
    solver.arrange(cutAt(10));
    EXPECT_EQ(solver.chain().planesMoved(), 5 + 43);
}

TEST(Split, AHaloOnePlaneDeepCarriesOnlyTheThreePopulationsThatCross) {
    Solver solver(machine(), tunnel(), cutAt(48, 1));
    for (const Activity& activity : solver.advance(10)) EXPECT_EQ(activity.bytesSent, sizeof(float) * 3 * 32 * 10);
}

TEST(Partition, CoversTheGridWithPartsThatAreEmptyOrWideEnough) {
    EXPECT_TRUE(rc::check([] {
        const int planes = anyInt(4, 300);
        const int narrowest = anyInt(1, planes);
        std::vector<double> weights{1};
        for (int more = anyInt(0, 5); more > 0; --more) weights.push_back(anyInt(0, 50) / 10.0);
        int cut = 0;
        for (std::size_t i = 0; const Range part : partition(planes, weights, narrowest)) {
            RC_ASSERT(part.first == cut);
            RC_ASSERT(part.empty() || (part.size() >= narrowest && weights[i] > 0));
            cut = part.end;
            ++i;
        }
        RC_ASSERT(cut == planes);
    }));
    EXPECT_THAT(partition(100, {70, 30}, 8), testing::ElementsAre(Range{0, 70}, Range{70, 100}));
}

}  // namespace
}  // namespace flumen
