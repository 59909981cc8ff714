#include "scene/catalogue.hpp"
#include "support/lab.hpp"

namespace flumen {
namespace {

using namespace lab;

/// PoCL's first device, but stating an H100's memory. Budgets allocate nothing.
Machine roomyMachine() {
    Device device = machine().device(pocl());
    device.index = 0;
    device.memoryBytes = std::uint64_t{80} << 30;
    device.largestBufferBytes = device.memoryBytes / 4;
    return Machine({device});
}

double bytesPerCell(const std::vector<std::string>& settings) {
    Machine roomy = roomyMachine();
    const Plan plan = sketchPlan(loadLesson("cube", settings));
    Splitter splitter(roomy, plan);
    splitter.setTeam(teamOf({0}));
    const StorageShape shape = budgetMemory(roomy, plan, splitter.arrangement()).at(0);
    const std::size_t bytes =
        planeBytes(plan) * shape.capacity + sizeof(CellWord) * layoutOf(plan.grid).pitch * shape.reach.size();
    return static_cast<double>(bytes) / static_cast<double>(plan.grid.cells());
}

TEST(Memory, OfALarge3dGridIsAtMost93BytesACellOr55InFp16) {
    EXPECT_LE(bytesPerCell({"domain.cells=512"}), 93);
    EXPECT_LE(bytesPerCell({"domain.cells=512", "solver.collision=bgk"}), 93);
    EXPECT_LE(bytesPerCell({"domain.cells=512", "solver.precision=fp16"}), 55);
    EXPECT_LE(bytesPerCell({"domain={size=[2,1,1],cells=1024}"}), 93);  // more than the largest buffer
}

TEST(Memory, OfAGridThatIsTooLargeIsStatedWithOneThatFits) {
    Machine roomy = roomyMachine();
    // A lid with a formula, which must not be worked out over 67 million points first.
    const Scene scene = loadLesson("cube", {"domain.cells=2048", "sides.top.velocity=['sin(pi*x)', 0, 0]"});
    // 2048^3 cells of 76 x 8/7 + 4 bytes are 727 GiB, and there are a few planes of margin.
    EXPECT_THAT([&] { Simulation(roomy, scene, teamOf({0})); },
                testing::ThrowsMessage<InputError>(testing::ContainsRegex(
                    "2048 x 2048 x 2048 cells needs 72[789]\\... GiB.*\\(9.. x 9.. x 9.. would fit")));
}

}  // namespace
}  // namespace flumen
