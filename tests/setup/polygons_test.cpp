#include <numbers>

#include "scene/airfoil.hpp"
#include "setup/outline.hpp"
#include "setup/pockets.hpp"
#include "support/generators.hpp"
#include "support/lab.hpp"

namespace flumen {
namespace {

using namespace lab;

const Scale metreCells{{1}, {1}, {1}};

bool isInsideByEvenOdd(const Polygon& polygon, glm::dvec3 point) {
    bool isInside = false;
    for (glm::dvec3 from = polygon.points.back().value; const Point& corner : polygon.points) {
        const glm::dvec3 to = corner.value;
        if ((from.y > point.y) != (to.y > point.y) &&
            point.x < from.x + (point.y - from.y) / (to.y - from.y) * (to.x - from.x))
            isInside = !isInside;
        from = to;
    }
    return isInside;
}

TEST(Polygons, AreFilledByTheEvenOddRuleWhateverTheirShape) {
    EXPECT_TRUE(rc::check([] {
        const Grid grid{30, 30};
        Polygon polygon;
        // On a coarse grid of their own, so that corners repeat and edges stand upright or overlap.
        for (int i = anyInt(3, 12); i > 0; --i)
            polygon.points.push_back({anyVector(grid, glm::ivec3(0), glm::ivec3(7)) * glm::dvec3(4.0137, 3.9771, 0)});
        const std::vector<Piece> pieces = piecesOf(polygon, metreCells);
        grid.box().forEach([&](glm::ivec3 cell) {
            const auto holds = [&](const Piece& piece) {
                return piece.kind == Piece::Kind::trapezoid && piece.distanceOutside(centreOf(cell)) < 0;
            };
            RC_ASSERT(std::ranges::any_of(pieces, holds) == isInsideByEvenOdd(polygon, centreOf(cell)));
        });
    }));
}

TEST(Polygons, ASliverPartsTheFluidAtAnyAngle) {
    EXPECT_TRUE(rc::check([] {
        const Scene scene = box({40, 40});
        const Shape sliver = turnedBy(Box{{{-20, 20, 0}}, {{60, 20.1, 0}}}, anyInt(0, 359) * std::numbers::pi / 180);
        RC_ASSERT(findPockets(makePlan(scene), SolidMask(scene.grid.box(), {{.shape = sliver}}, metreCells)).size() ==
                  2U);
    }));
}

TEST(Airfoils, HaveTheAreaThicknessAndCamberOfTheirDigits) {
    const SolidMask mask(Grid{1000, 300}.box(), {{.shape = airfoilAt("4412", {{500, 150, 0}}, {1000}, 0)}}, metreCells);
    int solid = 0;
    mask.box().forEach([&](glm::ivec3 cell) { solid += mask.isSolid(cell) ? 1 : 0; });
    EXPECT_NEAR(solid / 1e6, 0.681 * 0.12, 0.0006);  // the integral of the thickness; camber adds a little
    const std::vector<Range> atThickest = mask.fluidRuns(300, 0);
    EXPECT_NEAR(atThickest.at(1).first - atThickest.at(0).end, 120, 1);
    const std::vector<Range> atCrest = mask.fluidRuns(400, 0);
    EXPECT_NEAR((atCrest.at(1).first + atCrest.at(0).end) / 2.0, 150 + 40, 1);
}

TEST(Airfoils, RaiseTheirNoseWithTheAngle) {
    const Airfoil airfoil = airfoilAt("0012", {}, {2}, 30);
    EXPECT_NEAR(airfoil.nose.value.y, 0.5, 1e-12);
    EXPECT_NEAR(angleOf(std::get<Airfoil>(turnedBy(airfoil, std::numbers::pi / 18))), 20, 1e-9);
}

TEST(Polygons, ABoxAndItsCornersGiveTheSameFlow) {
    Scene scene = tunnel();
    const Box block{{{30.3, 10.2, 0}}, {{41.8, 19.6, 0}}};
    scene.bodies = {{.shape = block}};
    const FlowField ofBox = flowAfter(scene, teamOf({pocl()}), 200);
    scene.bodies = {{.shape = turnedBy(block, std::numbers::pi)}};
    EXPECT_LT(largestDifference(ofBox, flowAfter(scene, teamOf({pocl()}), 200)), 1e-6);
}

}  // namespace
}  // namespace flumen
