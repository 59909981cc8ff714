#include "support/lab.hpp"

namespace flumen {
namespace {

using namespace lab;

TEST(Forces, OfAnEvenPressureAreNoneEvenOnABodyThatStandsOnAWall) {
    Scene scene = box({40, 32});
    scene.initialVelocity.reset();
    scene.initialPressure = Formula{"0.01"};
    scene.bodies = {{"bump", Ball{{{20.3, 0, 0}}, {7.4}}}};
    Solver solver(machine(), scene, oneSlab(scene, {}));
    solver.advance(20);
    EXPECT_NEAR(observe(solver, solver.survey(false)).bodies.at(0).force.value.y, 0, 1e-6);
    EXPECT_NEAR(readBodies(solver, 0).at(0).force.value.y, -0.01 * 14.8, 0.01);  // against a vacuum
}

TEST(Forces, GoToEachBodyUnderItsOwnNameAndNoneToAnEraserOrABuriedBody) {
    Scene scene = tunnel();
    scene.bodies = {{"body 2", Ball{{{30, 16, 0}}, {2}}},
                    {.shape = Ball{{{30, 16, 0}}, {6}}},
                    {.shape = Ball{{{36, 16, 0}}, {2}}, .erases = true},
                    {"small", Ball{{{70, 16, 0}}, {2}}}};
    Solver solver(machine(), scene, oneSlab(scene, {}));
    solver.advance(1000);
    const std::vector<BodyReading> bodies = readBodies(solver, 0);
    ASSERT_EQ(bodies.size(), 3);
    EXPECT_FALSE(bodies[0].isWetted);
    EXPECT_EQ(bodies[1].name, "body 2'");
    EXPECT_GT(bodies[1].force.value.x, 2 * bodies[2].force.value.x);
    EXPECT_GT(bodies[2].force.value.x, 0);
    EXPECT_FALSE(bodies[1].gridNeeded);
    EXPECT_EQ(bodies[2].gridNeeded, (Grid{240, 80}));  // ten cells across it
}

}  // namespace
}  // namespace flumen
