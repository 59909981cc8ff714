#include <glm/geometric.hpp>

#include "setup/gaps.hpp"
#include "setup/pockets.hpp"
#include "support/generators.hpp"
#include "support/lab.hpp"

namespace flumen {
namespace {

using namespace lab;

Body boxAt(glm::dvec2 min, glm::dvec2 max) { return {.shape = Box{{{min, 0}}, {{max, 0}}}}; }

TEST(WallLinks, EndOnTheOutlineOfADiscAStrokeAndAHole) {
    const Plan plan = makePlan(box({40, 40}));
    EXPECT_TRUE(rc::check([&] {
        const glm::dvec3 centre{anyInt(180, 220) / 10.0, anyInt(180, 220) / 10.0, 0.5};
        const double radius = anyInt(30, 80) / 10.0;
        const glm::dvec3 half =
            anyInt(0, 1) == 0 ? glm::dvec3(0) : glm::dvec3(anyInt(1, 70), anyInt(-70, 70), 0) / 10.0;
        const bool isHole = anyInt(0, 1) == 0;
        std::vector<Body> bodies{
            {.shape = Stroke{{{centre - half}, {centre}, {centre + half}}, {radius}}, .erases = isHole}};
        if (isHole) bodies.insert(bodies.begin(), boxAt({0, 0}, {40, 40}));
        const Geometry geometry(plan, bodies);
        int links = 0;
        for (int x = 0; x < 40; ++x) {
            for (const WallLink& link : geometry.linksOf(x)) {
                RC_ASSERT(link.body == 0);
                if (link.isPlain()) continue;
                const glm::dvec3 arm = link.wallPoint(x, VelocitySet::of(plan.grid)) - centre;
                const double along =
                    half.x == 0 ? 0 : std::clamp(glm::dot(arm, half) / glm::dot(half, half), -1.0, 1.0);
                RC_ASSERT(std::abs(glm::distance(arm, along * half) - radius) < 1e-5);
                ++links;
            }
        }
        RC_ASSERT(links > 12 * radius);  // of about 19 for each cell of radius
    }));
}

TEST(WallLinks, AfterAnyEditAreThoseOfTheSameBodiesFromTheStart) {
    EXPECT_TRUE(rc::check([] {
        const bool is3d = anyInt(0, 1) == 0;
        const Grid grid{anyInt(4, 30), anyInt(4, 30), is3d ? anyInt(4, 12) : 1};
        const Plan plan = makePlan(box(grid, (is3d ? sideMixesIn3d() : sideMixes())[anyInt(0, 3)]));
        std::vector<Body> bodies{anyBody(grid), anyBody(grid), anyBody(grid)};
        Geometry edited(plan, bodies);
        bodies[anyInt(0, 2)] = anyBody(grid);
        edited.setBodies(bodies, changedCells(edited.bodies(), bodies, grid, plan.scale));
        const Geometry fresh(plan, bodies);
        for (int x = 0; x < grid.nx; ++x) RC_ASSERT(std::ranges::equal(edited.linksOf(x), fresh.linksOf(x)));
    }));
}

TEST(Pockets, AreWhatReachesNoOpenSide) {
    const auto count = [](int mix, const std::vector<Body>& bodies) {
        const Plan plan = makePlan(box({40, 20}, sideMixes()[mix]));
        return findPockets(plan, Geometry(plan, bodies).mask()).size();
    };
    const Body first = boxAt({10, 0}, {11, 20});
    const Body second = boxAt({30, 0}, {31, 20});
    EXPECT_EQ(count(0, {first}), 0);
    EXPECT_EQ(count(0, {first, second}), 1);
    EXPECT_EQ(count(1, {first, second}), 3);
    EXPECT_EQ(count(2, {first, second}), 2);  // joined round the periodic sides
    EXPECT_EQ(count(2, {boxAt({0, 9}, {40, 10})}), 1);
    EXPECT_EQ(count(1, {boxAt({10, 0}, {11, 10}), boxAt({11, 10}, {12, 20})}), 2);  // a corner is no way through
}

TEST(Gaps, UnderThreeCellsAreFoundButDeadEndsAreNot) {
    const Plan plan = makePlan(box({40, 40}));
    const auto count = [&](const std::vector<Body>& bodies) { return findNarrowGaps(Geometry(plan, bodies)).size(); };
    EXPECT_EQ(count({boxAt({10, 0}, {11, 20}), boxAt({10, 22}, {11, 40})}), 1);
    EXPECT_EQ(count({boxAt({10, 0}, {11, 20}), boxAt({10, 23}, {11, 40})}), 0);
    EXPECT_EQ(count({boxAt({2, 10}, {20, 20})}), 1);
    EXPECT_EQ(count({{.shape = Ball{{{20, 10, 0}}, {10.5}}}}), 0);
}

TEST(PocketsAndGaps, AreFoundThroughTheDepthToo) {
    const Plan plan = makePlan(box({20, 12, 12}));
    const auto slab = [](double from, double to) { return Body{.shape = Box{{{0, 0, from}}, {{20, 12, to}}}}; };
    const auto hole = [](double width) {
        return Body{.shape = Box{{{8, 4, 0}}, {{8 + width, 8, 12}}}, .erases = true};
    };
    EXPECT_EQ(findPockets(plan, Geometry(plan, {slab(5, 6)}).mask()).size(), 2);
    EXPECT_EQ(findPockets(plan, Geometry(plan, {slab(5, 6), hole(2)}).mask()).size(), 1);
    EXPECT_EQ(findNarrowGaps(Geometry(plan, {slab(5, 6), hole(2)})).size(), 1);
    EXPECT_EQ(findNarrowGaps(Geometry(plan, {slab(5, 6), hole(3)})).size(), 0);
}

TEST(TimeStep, FollowsTheFastestSurfaceTheNarrowestThroatAndTheSidesPressure) {
    const auto latticeSpeedOf = [](const std::vector<Body>& bodies, const std::vector<std::string>& settings) {
        Scene scene = lessonWith("cylinder", bodies, settings);
        scene.latticeSpeed.reset();
        return makePlan(scene).referenceSpeed;
    };
    EXPECT_DOUBLE_EQ(latticeSpeedOf({}, {}), 0.05);
    EXPECT_DOUBLE_EQ(latticeSpeedOf({{.shape = Ball{{{1, 0.6, 0}}, {0.05}}, .spin = {{0, 0, -100}}}}, {}), 0.05 / 5);
    EXPECT_NEAR(latticeSpeedOf({boxAt({1, 0.15}, {1.1, 2})}, {}), 0.1 / 8, 1e-4);
    EXPECT_DOUBLE_EQ(latticeSpeedOf({}, {R"(sides.right={ type="pressure", pressure=300, scale="1" })"}),
                     std::sqrt(0.1 / 3 / 300));
}

}  // namespace
}  // namespace flumen
