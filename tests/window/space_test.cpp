#include <glm/geometric.hpp>

#include "desk.hpp"
#include "scene/catalogue.hpp"
#include "setup/outline.hpp"
#include "support/lab.hpp"

namespace flumen {
namespace {

using namespace lab;

class WindowIn3d : public testing::Test {
protected:
    static void SetUpTestSuite() { startQt(); }

    [[nodiscard]] Viewpoint& viewpoint() { return desk.window.viewport().viewpoint(); }
    [[nodiscard]] const Shape& lastShape() { return desk.document().bodies()->back().shape; }
    [[nodiscard]] glm::dvec3 centreOfLast() { return desk.document().scale().toLattice(centreOf(lastShape())); }
    [[nodiscard]] bool becomesSolid(int x, int y) {
        return Desk::until([&] { return !desk.shownAt(x, y).isFluid(); });
    }
    [[nodiscard]] bool looksGrey(glm::dvec3 cells) {
        return desk.colourAt(cells).hsvSaturation() < 30 && desk.colourAt(cells).value() > 100;
    }

    /// An even stream through 64 by 32 by 32 cells, with a slice at z = 16.5.
    Desk desk{loadLesson("sphere", {"domain.cells=64", "fluid.viscosity=0.005", "body=[]", "view.scales={}"}),
              teamOf({pocl(), pocl(1)}, {0.5, 0.5})};
};

TEST_F(WindowIn3d, TheSliceHasTheLegendsColourAndMovesWithItsGrip) {
    Desk::xdotool("key k");
    const QColor expected(speedColours[4]);  // 1 m/s is half of the legend's 2
    const QColor shown = desk.colourAt({45, 10, 16.5});
    EXPECT_LE(std::abs(shown.red() - expected.red()) + std::abs(shown.green() - expected.green()), 4);

    const Grid grid = viewpoint().grid();
    Desk::drag(desk.onScreen(SpaceHandles::gripOf({2, 16}, grid)), desk.onScreen(SpaceHandles::gripOf({2, 5}, grid)));
    EXPECT_TRUE(Desk::until([&] { return desk.snapshot().sights.slices[2]->samples.box.z == Range{5, 6}; }));
    Desk::xdotool("key x key z");
    EXPECT_TRUE(Desk::until([&] { return desk.snapshot().sights.slices[0] && !desk.snapshot().sights.slices[2]; }));
    EXPECT_THAT(*desk.document().bodies(), testing::IsEmpty());
}

TEST_F(WindowIn3d, TheBrushLandsOnTheSliceAfterTurningAsABallOrThroughTheDepth) {
    const QPoint before = desk.onScreen({0, 0, 32});
    Desk::drag(desk.onScreen({32, 16, 16}), desk.onScreen({32, 16, 16}) + QPoint(-120, 20), 2);
    EXPECT_GT((desk.onScreen({0, 0, 32}) - before).manhattanLength(), 30);

    Desk::xdotool("key k key v key bracketright key bracketright key bracketright");
    Desk::click(desk.onScreen({20.5, 12.5, 16.5}));
    EXPECT_LT(glm::distance(centreOfLast(), {20.5, 12.5, 16.5}), 0.3);
    EXPECT_TRUE(becomesSolid(20, 12));
    EXPECT_FALSE(looksGrey({20.5, 12.5, 30}));
    Desk::xdotool("key d");
    Desk::click(desk.onScreen({44.5, 20.5, 16.5}));
    EXPECT_TRUE(becomesSolid(44, 20));
    EXPECT_TRUE(looksGrey({44.5, 20.5, 30}));
    Desk::xdotool("key u");
    EXPECT_FALSE(looksGrey({44.5, 20.5, 30})) << "the cutaway hides it";
}

TEST_F(WindowIn3d, ShapesArePlacedMovedAndUndoneAndShedVortices) {
    Desk::xdotool("key o");
    Desk::drag(desk.onScreen({20, 16, 16.5}), desk.onScreen({25, 16, 16.5}));
    EXPECT_NEAR(desk.document().scale().toLattice(std::get<Ball>(lastShape()).radius), 5, 0.3);
    EXPECT_TRUE(becomesSolid(23, 16));
    EXPECT_TRUE(Desk::until([&] { return desk.snapshot().sights.vortices->height() > 0; }));

    Desk::xdotool("key m");
    Desk::drag(desk.onScreen({20, 16, 21.5}), desk.onScreen({34, 20, 21.5}));
    EXPECT_LT(glm::distance(centreOfLast(), {34, 20, 16.5}), 0.5);
    EXPECT_TRUE(becomesSolid(34, 20));
    Desk::xdotool("key ctrl+z");
    EXPECT_LT(glm::distance(centreOfLast(), {20, 16, 16.5}), 0.3);

    Desk::xdotool("key i");
    Desk::click(desk.onScreen({50, 8, 16.5}));
    EXPECT_TRUE(std::holds_alternative<Cylinder>(lastShape()));
    EXPECT_TRUE(becomesSolid(50, 8));
}

TEST_F(WindowIn3d, StreamlinesFollowTheRakeWhenItIsDragged) {
    Desk::xdotool("key z key space");
    const auto isOnALine = [&](glm::dvec3 cells) {
        return std::ranges::any_of(std::array{-0.05, 0.0, 0.05},
                                   [&](double dy) { return desk.colourAt(cells + glm::dvec3(0, dy, 0)).red() > 70; });
    };
    const glm::dvec3 top = viewpoint().rake[1];
    EXPECT_TRUE(isOnALine({50, top.y, top.z}));
    EXPECT_FALSE(isOnALine({50, top.y + 5, top.z}));
    Desk::drag(desk.onScreen(top), desk.onScreen(top + glm::dvec3(0, 5, 0)));
    EXPECT_NEAR(viewpoint().rake[1].y, top.y + 5, 0.3);
    EXPECT_TRUE(isOnALine({50, viewpoint().rake[1].y, top.z}));
}

}  // namespace
}  // namespace flumen
