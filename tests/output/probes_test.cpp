#include "output/interpolation.hpp"
#include "support/lab.hpp"

namespace flumen {
namespace {

using namespace lab;

/// A quadratic above the row `floor`, and solid below it.
FlowField quadraticAbove(int floor) {
    FlowField flow(Grid{12, 12}.box());
    for (int x = 0; x < 12; ++x) {
        for (int y = floor; y < 12; ++y) {
            const glm::vec2 centre = glm::vec2(x, y) + 0.5F;
            flow.at({x, y, 0}) =
                CellFlow::fluid({centre.x + 2 * centre.y, centre.y * centre.y, 0}, centre.x * centre.y);
        }
    }
    return flow;
}

TEST(Interpolation, IsExactForALinearFieldAndExtrapolatesAQuadraticToAWall) {
    EXPECT_NEAR(interpolate(quadraticAbove(0), {5.3, 6.9, 0}).value().x, 5.3 + 2 * 6.9, 1e-5);
    const glm::dvec4 onWall = interpolate(quadraticAbove(4), {5.3, 4, 0}).value();
    EXPECT_NEAR(onWall.y, 16, 1e-4);
    EXPECT_NEAR(onWall.w, 5.3 * 4, 1e-4);
    EXPECT_FALSE(interpolate(quadraticAbove(4), {5.3, 3, 0}));
}

TEST(Interpolation, IgnoresFluidBeyondAThinWall) {
    FlowField flow = quadraticAbove(4);
    for (int x = 0; x < 12; ++x) flow.at({x, 2, 0}) = CellFlow::fluid(glm::dvec3(1000), 1000);
    EXPECT_NEAR(interpolate(flow, {5.3, 4, 0}).value().y, 16, 1e-4);
}

TEST(Probes, ReadNothingInsideABodyAndTheSameAtBothEndsOfAPeriodicBox) {
    Scene scene = box({32, 32}, sideMixes()[2]);
    scene.bodies = {{.shape = Ball{{{16, 16, 0}}, {5}}}};
    scene.probes = {{"inside", {{16, 16, 0}}}, {"left", {{0, 7, 0}}}, {"right", {{32, 7, 0}}}};
    Solver solver(machine(), scene, oneSlab(scene, {}));
    solver.advance(10);
    const auto readings = observe(solver, {}).probes;
    EXPECT_FALSE(readings[0]);
    EXPECT_EQ(readings[1].value().velocity.value, readings[2].value().velocity.value);
    EXPECT_GT(readings[1].value().velocity.value.x, 0.01);
}

}  // namespace
}  // namespace flumen
