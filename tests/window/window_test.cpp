#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <glm/geometric.hpp>

#include "desk.hpp"
#include "scene/catalogue.hpp"
#include "support/lab.hpp"

namespace flumen {
namespace {

using namespace lab;

class Window : public testing::Test {
protected:
    static void SetUpTestSuite() { startQt(); }

    [[nodiscard]] double shareOf(int member) { return desk.snapshot().team.members.at(member).share; }
    [[nodiscard]] QString textOf(const QString& label) { return desk.window.findChild<QLabel*>(label)->text(); }

    Desk desk{emptyTunnel(), teamOf({pocl(), pocl(1)}, {0.5, 0.5})};
};

TEST_F(Window, ADrawnWallTurnsTheFlowAndTheStepsGoOnWithoutADevice) {
    EXPECT_NEAR(desk.shownAt(102, 48).u.x, 0.07, 1e-3);
    Desk::drag(desk.onScreen({96, 36, 0}), desk.onScreen({96, 60, 0}));  // along the cut
    EXPECT_TRUE(Desk::until([&] { return desk.shownAt(102, 48).u.x < 0.01 && desk.shownAt(100, 75).u.x > 0.08; }));
    for (int y = 36; y < 60; ++y) EXPECT_FALSE(desk.shownAt(95, y).isFluid() || desk.shownAt(96, y).isFluid());
    EXPECT_EQ(desk.colourAt({95, 48, 0}), darkTheme().solid);

    const std::int64_t step = desk.snapshot().step;
    Desk::click(desk.widgetOnScreen("tick 0"));
    EXPECT_TRUE(Desk::until([&] { return desk.snapshot().team.members.size() == 1; }));
    EXPECT_GE(desk.snapshot().step, step);
    EXPECT_TRUE(desk.stepsGoOn());
    EXPECT_LT(desk.shownAt(102, 48).u.x, 0.01);

    Desk::click(desk.widgetOnScreen("tick 1"));
    EXPECT_TRUE(desk.window.findChild<QCheckBox*>("tick 1")->isChecked()) << "the last device must stay ticked";
    Desk::click(desk.widgetOnScreen("tick 0"));
    EXPECT_TRUE(Desk::until([&] { return desk.snapshot().sights.slices[2]->patches.size() == 2; }));
}

TEST_F(Window, AStrokeGetsAForceAndOneThatSealsTheChannelSaysSo) {
    const int width = desk.window.viewport().width();
    Desk::drag(desk.onScreen({60, 40, 0}), desk.onScreen({60, 60, 0}));
    EXPECT_TRUE(Desk::until([&] { return textOf("bodies").contains("body 1: Cd"); }));
    Desk::drag(desk.onScreen({30, 95, 0}), desk.onScreen({30, -3, 0}));
    EXPECT_TRUE(Desk::until([&] { return textOf("cautions").contains("no way out"); }));
    EXPECT_EQ(desk.window.viewport().width(), width) << "the text must not move the flow";
    Desk::xdotool("key ctrl+z");
    EXPECT_TRUE(Desk::until([&] { return !textOf("cautions").contains("no way out"); }));
}

TEST_F(Window, AFlowThatDivergesTwiceIsRewoundAndPaused) {
    desk.window.session().open(
        loadLesson("cylinder", {"domain.cells=192", "fluid.viscosity=1e-7", "solver.collision=bgk"}));
    EXPECT_TRUE(Desk::until([&] { return desk.window.session().controls().paused; }));
    EXPECT_FALSE(desk.snapshot().failure);
}

TEST_F(Window, ADeviceWithoutFp64IsGreyedOutForAnFp64Scene) {
    Roster& roster = desk.window.session().roster();
    const int id =
        std::ranges::find(roster.rows(), rusticl(), [](const auto& row) { return row.member.device; })->member.id;
    roster.setTicked(id, true);
    Scene scene = emptyTunnel();
    scene.method.precision = Precision::fp64;
    desk.window.session().open(scene);
    ASSERT_TRUE(Desk::until([&] { return desk.document().scene()->method.precision == Precision::fp64; }));
    const auto* tick = desk.window.findChild<QCheckBox*>(QString("tick %1").arg(id));
    EXPECT_FALSE(tick->isChecked() || tick->isEnabled());
    EXPECT_THAT(
        tick->parent()->findChildren<QLabel*>(),
        testing::Contains(testing::Truly([](const QLabel* label) { return label->text().contains("no FP64"); })));
    EXPECT_TRUE(desk.stepsGoOn());
}

TEST_F(Window, TheEraserUndoAndRedoChangeTheObstacles) {
    const auto becomes = [&](bool fluid) {
        return Desk::until([&] { return desk.shownAt(40, 48).isFluid() == fluid; });
    };
    Desk::click(desk.onScreen({40.5, 48.5, 0}));
    EXPECT_TRUE(becomes(false));
    Desk::xdotool("key e click 1");
    EXPECT_TRUE(becomes(true));
    Desk::xdotool("key ctrl+z");
    EXPECT_TRUE(becomes(false));
    Desk::xdotool("key ctrl+z");
    EXPECT_TRUE(becomes(true));
    EXPECT_THAT(*desk.document().bodies(), testing::IsEmpty());
    EXPECT_NE(desk.colourAt({40.5, 48.5, 0}), darkTheme().solid);
    Desk::xdotool("key ctrl+shift+z");
    EXPECT_TRUE(becomes(false));
}

TEST_F(Window, ABoxIsPlacedAndThenMoved) {
    Desk::xdotool("key q");
    Desk::drag(desk.onScreen({40, 48, 0}), desk.onScreen({44, 58, 0}));
    EXPECT_TRUE(Desk::until([&] { return !desk.shownAt(37, 40).isFluid() && desk.shownAt(34, 40).isFluid(); }));
    Desk::xdotool("key m");
    Desk::drag(desk.onScreen({41, 50, 0}), desk.onScreen({121, 50, 0}));
    EXPECT_TRUE(Desk::until([&] { return desk.shownAt(37, 40).isFluid() && !desk.shownAt(117, 40).isFluid(); }));
}

TEST_F(Window, ADrawingOutlivesAVisitToAnotherLesson) {
    Desk::click(desk.onScreen({40.5, 48.5, 0}));
    const Body drawn = desk.document().bodies()->at(0);
    Desk::xdotool("key Next key Next");
    ASSERT_TRUE(Desk::until([&] { return desk.document().scene()->grid.ny == 64; }));
    desk.window.session().open(emptyTunnel());
    ASSERT_TRUE(Desk::until([&] { return desk.document().scene()->grid.ny == 96; }));
    EXPECT_THAT(*desk.document().bodies(), testing::IsEmpty());
    Desk::xdotool("key ctrl+z");
    EXPECT_THAT(*desk.document().bodies(), testing::ElementsAre(drawn));
}

TEST_F(Window, PausesStepsAndResets) {
    ASSERT_TRUE(desk.stepsGoOn());
    Desk::xdotool("key space key r");
    ASSERT_TRUE(Desk::until([&] { return desk.snapshot().step == 0; }));
    Desk::xdotool("key period key period");
    EXPECT_TRUE(Desk::until([&] { return desk.snapshot().step == 2; }));
    Desk::xdotool("key space");
    EXPECT_TRUE(desk.stepsGoOn());
}

TEST_F(Window, SpeedHasTheColourThatTheLegendGivesIt) {
    Desk::xdotool("key s");
    const QColor expected(speedColours[4]);  // 1 m/s is half of the legend's 2
    for (const double x : {20.0, 170.0}) {
        const QColor shown = desk.colourAt({x, 30, 0});
        EXPECT_LE(std::abs(shown.red() - expected.red()) + std::abs(shown.green() - expected.green()), 4);
    }
}

TEST_F(Window, TheBrushLandsUnderThePointerAfterZoomingAndPanning) {
    const QPoint held = desk.onScreen({50, 30, 0});
    Desk::xdotool(QString("mousemove %1 %2 click --repeat 4 4").arg(held.x()).arg(held.y()));
    EXPECT_LE((desk.onScreen({50, 30, 0}) - held).manhattanLength(), 2);
    EXPECT_GT((desk.onScreen({60, 30, 0}) - held).x(), 80);
    Desk::drag(held, held + QPoint(120, -40), 2);
    Desk::click(held + QPoint(120, -40));
    ASSERT_EQ(desk.document().bodies()->size(), 1);
    const Point drawn = std::get<Stroke>(desk.document().bodies()->front().shape).points.front();
    EXPECT_LT(glm::distance(desk.document().scale().toLattice(drawn), glm::dvec3(50, 30, 0)), 0.5);
}

TEST_F(Window, DraggingACutMovesItAndDrawsNothing) {
    const QPointF onBand(0, -SplitBand::height / 2);
    Desk::drag(desk.onScreen({96, 96, 0}, onBand), desk.onScreen({48, 96, 0}, onBand));
    EXPECT_TRUE(Desk::until([&] { return std::abs(shareOf(0) - 0.25) < 0.01; }));
    EXPECT_THAT(*desk.document().bodies(), testing::IsEmpty());
    EXPECT_TRUE(desk.stepsGoOn());
}

TEST_F(Window, AShareDraggedToZeroLeavesTheOtherDeviceEverything) {
    const QPoint left = desk.widgetOnScreen("share 1");
    const int half = desk.window.findChild<QWidget*>("share 1")->width() / 2 - gap;
    Desk::drag(left + QPoint(qRound(half * desk.window.devicePixelRatio()), 0), left - QPoint(30, 0));
    EXPECT_TRUE(Desk::until([&] { return shareOf(0) == 1 && shareOf(1) == 0; }));
    EXPECT_TRUE(desk.stepsGoOn());
}

TEST_F(Window, TheReynoldsNumberFollowsTheSliderAndTypedNumbersAndIsUndone) {
    const Viewport& viewport = desk.window.viewport();
    const QPoint slider =
        viewport.mapToGlobal(QPoint(viewport.width() - 100, viewport.height() - 47)) * viewport.devicePixelRatio();
    Desk::drag(slider, slider - QPoint(600, 0));
    EXPECT_NEAR(desk.document().reynolds(), desk.document().reynoldsRange().first, 1e-12);
    Desk::xdotool("key ctrl+z");
    EXPECT_DOUBLE_EQ(desk.document().reynolds(), 10);

    for (const auto& [typed, inUse] :
         {std::pair("12,5", 12.5), std::pair("nan", 12.5), std::pair("0", desk.document().reynoldsRange().first),
          std::pair("-1", desk.document().reynoldsRange().first), std::pair("1e30", 1e6)}) {
        Desk::click(desk.widgetOnScreen("reynolds"));
        Desk::xdotool(QString("key ctrl+a type -- %1").arg(typed));
        Desk::xdotool("key Return");
        EXPECT_DOUBLE_EQ(desk.document().reynolds(), inUse) << typed;
    }
    EXPECT_DOUBLE_EQ(desk.window.session().controls().edits.draft.viscosity.value, 0.1 / 1e6);
    EXPECT_TRUE(Desk::until([&] { return textOf("cautions").contains("cells are too large"); }));
}

TEST_F(Window, ADeviceThatFailsIsUntickedAndTheRestGoOn) {
    const ScopedFault fault(faults::Fault::launchFails, pocl(1));
    EXPECT_TRUE(Desk::until([&] { return !desk.window.findChild<QCheckBox*>("tick 1")->isChecked(); }));
    EXPECT_TRUE(desk.stepsGoOn());
}

TEST_F(Window, AnotherPlatformRulesOutSubBuffers) {
    Roster& roster = desk.window.session().roster();
    roster.setLayout(BufferLayout::subBuffers);
    Desk::click(desk.widgetOnScreen(QString("tick %1").arg(roster.rows().back().member.id)));
    EXPECT_TRUE(Desk::until([&] { return desk.snapshot().team.members.size() == 3; }));
    EXPECT_EQ(roster.team().layout, BufferLayout::perDevice);
    EXPECT_FALSE(desk.window.findChild<QComboBox*>("buffers")->isEnabled());
}

}  // namespace
}  // namespace flumen
