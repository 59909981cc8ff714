#include <numbers>

#include "setup/outline.hpp"
#include "setup/starting_flow.hpp"
#include "support/generators.hpp"
#include "support/lab.hpp"

namespace flumen {
namespace {

using namespace lab;

const Scale unitScale{{1}, {1}, {1}};

TEST(SolidMask, ADiscHasTheAreaOfADisc) {
    const SolidMask mask(Grid{200, 200}.box(), {{.shape = Ball{{{100.3, 99.1, 0}}, {80}}}}, unitScale);
    int solid = 0;
    for (int cell = 0; cell < 200 * 200; ++cell) solid += mask.isSolid({cell / 200, cell % 200, 0}) ? 1 : 0;
    EXPECT_NEAR(solid, std::numbers::pi * 80 * 80, 40);  // the error grows about as the root of the perimeter
}

TEST(SolidMask, SolidsHaveTheirVolumes) {
    const auto volumeOf = [](const Shape& shape) {
        const SolidMask mask(Grid{60, 60, 60}.box(), {{.shape = shape}}, {.cell = {1}, .dimensions = 3});
        int solid = 0;
        mask.box().forEach([&](glm::ivec3 cell) { solid += mask.isSolid(cell) ? 1 : 0; });
        return solid / std::numbers::pi;
    };
    const Point from{{20.3, 19.1, 21.6}};
    const Point to{from.value +
                   28.0 * glm::normalize(glm::dvec3(1, std::sqrt(2), std::numbers::pi))};  // along no row of cells
    EXPECT_NEAR(volumeOf(Ball{from, {15}}), 4500, 15);
    EXPECT_NEAR(volumeOf(Cylinder{from, to, {10}}), 2800, 15);
    EXPECT_NEAR(volumeOf(Stroke{{from, to}, {9}}), 81 * 28 + 972, 15);
    EXPECT_NEAR(volumeOf(Stroke{{from}, {15}, 0}), 225 * 60, 100);
}

TEST(Pieces, HaveTheirChordsEndWhereTheirDistanceIsZero) {
    EXPECT_TRUE(rc::check([] {
        const Grid grid{8, 8, 8};
        const Piece piece = piecesOf(anyBody(grid).shape, {.cell = {1}, .dimensions = 3}).back();
        const glm::dvec3 inside = (piece.from + piece.to) / 2.0;
        const glm::dvec3 step = anyVector(grid, glm::ivec3(-9), glm::ivec3(9)) + 0.5;
        const Chord chord = piece.chord(inside, step).value();
        RC_ASSERT(piece.distanceOutside(inside) < 0);
        for (const double t : {chord.entry, chord.exit})
            RC_ASSERT(std::abs(piece.distanceOutside(inside + t * step)) < 1e-6);
    }));
}

TEST(SolidMask, ChangedCellsCoverEveryCellThatAGrowingStrokeChanges) {
    EXPECT_TRUE(rc::check([] {
        const Grid grid{40, 30};
        Stroke stroke{{{{anyInt(0, 40), anyInt(0, 30), 0}}}, {anyInt(1, 30) / 10.0}};
        const std::vector<Body> before{anyBody(grid), {.shape = stroke}};
        stroke.points.push_back({{anyInt(-50, 450) / 10.0, anyInt(-50, 350) / 10.0, 0}});
        const std::vector<Body> after{before[0], {.shape = stroke}};
        SolidMask patched(grid.box(), before, unitScale);
        patched.paste(SolidMask(changedCells(before, after, grid, unitScale), after, unitScale));
        const SolidMask whole(grid.box(), after, unitScale);
        for (int cell = 0; cell < 40 * 30; ++cell)
            RC_ASSERT(patched.isSolid({cell / 30, cell % 30, 0}) == whole.isSolid({cell / 30, cell % 30, 0}));
    }));
}

TEST(Bodies, AHairlineWallLetsNothingThroughAtAnyAngle) {
    EXPECT_TRUE(rc::check([] {
        Scene scene = box({64, 32}, sideMixes()[1]);
        scene.sides[topSide].velocity = scene.initialVelocity = VectorFormula{};
        scene.initialPressure.reset();
        scene.bodies = {
            {.shape = Stroke{{{{anyInt(40, 560) / 10.0, -1, 0}}, {{anyInt(40, 560) / 10.0, 33, 0}}}, {0.01}}}};
        Solver solver(machine(), scene, oneSlab(scene, {}));
        solver.advance(150);  // the left wall stirs its side
        RC_ASSERT(solver.survey(false).topSpeed > 0.01);
        const FlowField beyond = solver.readFlow({{60, 64}, {0, 32}});
        for (const CellFlow& cell : beyond.cells()) RC_ASSERT(cell.u.x == 0 && cell.u.y == 0 && cell.excess == 0);
    }));
}

TEST(Bodies, ErasedCellsStartAtRestAtTheDensityAroundThem) {
    FlowField before(Grid{5, 5}.box());
    for (int y = 0; y < 5; ++y) before.at({0, y, 0}) = CellFlow::fluid({0.1, 0, 0}, 0.02);
    const FlowField freed = flowForFreedCells(before, SolidMask(before.box(), {}, unitScale));
    EXPECT_FALSE(freed.at({0, 2, 0}).isFluid());
    EXPECT_EQ(freed.at({4, 2, 0}), CellFlow::fluid({}, 0.02));
}

}  // namespace
}  // namespace flumen
