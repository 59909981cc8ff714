#include <QComboBox>
#include <QDialog>
#include <QDir>
#include <QLineEdit>
#include <QProcess>
#include <QScreen>
#include <QStandardPaths>
#include <QTest>
#include <QTextBrowser>
#include <glm/geometric.hpp>
#include <random>
#include <set>

#include "desk.hpp"
#include "saving/keepsakes.hpp"
#include "scene/airfoil.hpp"
#include "scene/catalogue.hpp"
#include "scene/shapes.hpp"
#include "support/lab.hpp"
#include "support/program.hpp"

namespace flumen {
namespace {

using namespace lab;

using Status = LessonReading::Status;
using testing::HasSubstr;

class Teaching : public testing::Test {
protected:
    static void SetUpTestSuite() { startQt(); }

    [[nodiscard]] const Shape& lastShape() { return desk.document().bodies()->back().shape; }
    [[nodiscard]] bool becomesSolid(int x, int y) {
        return Desk::until([&] { return !desk.shownAt(x, y).isFluid(); });
    }
    [[nodiscard]] bool opens(const std::string& lesson) {
        return Desk::until([&] {
            return desk.document().scene()->title == loadLesson(lesson).title && desk.snapshot().sights != Sights{};
        });
    }
    [[nodiscard]] bool comesTo(Status status) {
        return Desk::until(
            [&] { return desk.snapshot().readings->lesson && desk.snapshot().readings->lesson->status == status; });
    }
    [[nodiscard]] QPoint gripOnScreen(std::optional<QPointF> Selection::Frame::*grip) {
        Viewport& viewport = desk.window.viewport();
        return viewport.mapToGlobal((viewport.tools().selection().frame().value().*grip).value()).toPoint();
    }
    void type(const QString& field, const QString& text) {
        Desk::click(desk.widgetOnScreen(field));
        Desk::xdotool("key ctrl+a type -- " + text);
        Desk::xdotool("key Return");
    }
    [[nodiscard]] static QString kept(const QString& suffix) {
        const QDir folder(QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation) + "/Flumen");
        EXPECT_TRUE(Desk::until([&] { return !folder.entryList({"*." + suffix}).isEmpty(); }));
        return folder.filePath(folder.entryList({"*." + suffix}).value(0));
    }

    Desk desk{emptyTunnel(), teamOf({pocl()})};
};

TEST_F(Teaching, ALessonIsTakenFromTheGalleryToItsNumberWithKeysAndTheMouse) {
    Desk::xdotool("key F2");
    auto* gallery = desk.window.findChild<QDialog*>("Lessons");
    ASSERT_NE(gallery, nullptr);
    Desk::xdotool(QString("windowfocus %1 sleep 0.2 key k").arg(gallery->winId()));
    ASSERT_TRUE(opens("porous"));
    Desk::xdotool(QString("windowfocus %1").arg(desk.window.winId()));
    ASSERT_TRUE(comesTo(Status::settled));

    Desk::xdotool("key Up");
    EXPECT_DOUBLE_EQ(desk.window.session().setting().value(), 125);
    type("setting", "37,5");
    EXPECT_TRUE(Desk::until([&] { return desk.snapshot().readings->lesson->measuredCurve.front().x == 37.5; }));
    EXPECT_NEAR(desk.snapshot().readings->lesson->measuredCurve.front().y, 37.5 / 102.9, 0.004);

    Desk::click(desk.onScreen({64, 64, 0}));
    EXPECT_TRUE(comesTo(Status::sceneChanged));
    Desk::xdotool("key BackSpace");
    EXPECT_TRUE(comesTo(Status::settled));
    EXPECT_DOUBLE_EQ(desk.window.session().setting().value(), 100);
}

TEST_F(Teaching, ALessonAboutComputingSplitsOneDeviceAndGivesItBack) {
    const Team users = desk.window.session().controls().team;
    desk.window.session().open(loadLesson("slowest-device", {"domain.cells=192"}));
    ASSERT_TRUE(opens("slowest-device"));
    Desk::xdotool("key Up key Up");
    EXPECT_TRUE(Desk::until(
        [&] { return desk.snapshot().team.members.size() == 2 && desk.snapshot().team.members[0].share == 0.75; }));
    EXPECT_EQ(desk.snapshot().team.members[1].member.throttle, 0.2);
    desk.window.session().open(emptyTunnel());
    EXPECT_TRUE(Desk::until([&] { return desk.snapshot().team.members.size() == 1; }));
    EXPECT_EQ(desk.window.session().controls().team, users);
}

TEST_F(Teaching, VorticityAndPressureHaveTheColoursThatTheirLegendsGiveThem) {
    // A paused vortex, whose vorticity is 4 pi sin(2 pi x) sin(2 pi y) and whose pressure is 1/2 at the origin.
    desk.window.session().open(
        loadLesson("taylor-green", {"view.scales={vorticity=25.133, pressure=1}", "view.show=[]"}));
    ASSERT_TRUE(opens("taylor-green"));
    Desk::xdotool("key space key r");
    ASSERT_TRUE(Desk::until([&] { return desk.snapshot().step == 0; }));
    const auto distanceFrom = [&](int colour, glm::dvec3 cells) {
        const QColor expected(darkTheme().signedColours[colour]);
        const QColor shown = desk.colourAt(cells);
        return std::abs(shown.red() - expected.red()) + std::abs(shown.blue() - expected.blue());
    };
    EXPECT_LE(distanceFrom(6, {32, 32, 0}), 4);
    EXPECT_LE(distanceFrom(2, {96, 32, 0}), 4);
    Desk::xdotool("key 3");
    EXPECT_LE(distanceFrom(6, {64, 64, 0}), 4);
    EXPECT_LE(distanceFrom(2, {96, 96, 0}), 4);
}

TEST_F(Teaching, EachLayerHasAKeyAndDrawsOnTheFluid) {
    Desk::xdotool("key 5 key space");
    const QImage bare = desk.window.viewport().flowPicture();
    for (const char* key : {"key 5", "key 6", "key 7", "key 8"}) {
        Desk::xdotool(key);
        EXPECT_TRUE(Desk::until([&] {
            const QImage drawn = desk.window.viewport().flowPicture();
            int changed = 0;
            for (int y = 0; y < drawn.height(); ++y)
                changed +=
                    qAbs(qRed(drawn.pixel(drawn.width() / 2, y)) - qRed(bare.pixel(bare.width() / 2, y))) > 12 ? 1 : 0;
            return changed > 3;
        })) << key;
        Desk::xdotool(key);
    }
}

TEST_F(Teaching, DyeIsPaintedAndCarriedAndARakeGoesOnLettingItOut) {
    const auto hasDye = [&](glm::dvec3 cells) { return desk.colourAt(cells).value() > 150; };
    Desk::xdotool("key space key j");
    Desk::drag(desk.onScreen({100, 70, 0}), desk.onScreen({100, 85, 0}));
    EXPECT_TRUE(Desk::until([&] { return hasDye({100, 78, 0}); }));
    EXPECT_FALSE(hasDye({120, 78, 0}));
    Desk::xdotool("keydown shift");
    Desk::click(desk.onScreen({60, 15, 0}));
    Desk::xdotool("keyup shift key space");
    EXPECT_TRUE(Desk::until([&] { return !hasDye({100, 78, 0}) && hasDye({150, 15, 0}); }));
}

TEST_F(Teaching, AnAirfoilIsPlacedByItsDigitsThenTurnedResizedAndDeleted) {
    type("digits", "0020");
    Desk::xdotool("key n");
    Desk::drag(desk.onScreen({60, 48, 0}), desk.onScreen({110, 48, 0}));
    EXPECT_TRUE(becomesSolid(75, 52));
    EXPECT_EQ(desk.colourAt({75, 51, 0}), darkTheme().solid);

    Desk::xdotool("key m");
    Desk::click(desk.onScreen({75, 48, 0}));
    Desk::drag(gripOnScreen(&Selection::Frame::turningGrip), desk.onScreen({105, 68, 0}));
    EXPECT_NEAR(angleOf(std::get<Airfoil>(lastShape())), 45, 1.5);
    const QPoint centre = desk.onScreen({85, 48, 0});
    Desk::drag(gripOnScreen(&Selection::Frame::sizingGrip), (gripOnScreen(&Selection::Frame::sizingGrip) + centre) / 2);
    EXPECT_NEAR(desk.document().scale().toLattice(chordOf(std::get<Airfoil>(lastShape()))), 25, 1);
    const Shape before = lastShape();
    Desk::xdotool("key Delete");
    EXPECT_THAT(*desk.document().bodies(), testing::IsEmpty());
    Desk::xdotool("key ctrl+z");
    EXPECT_EQ(lastShape(), before);
}

TEST_F(Teaching, APolygonIsClickedOutAndALineDraggedOut) {
    Desk::xdotool("key g");
    for (const glm::dvec3 corner : {glm::dvec3(40, 30, 0), {80, 30, 0}, {60, 40, 0}, {80, 60, 0}, {40, 30, 0}})
        Desk::click(desk.onScreen(corner));
    EXPECT_TRUE(becomesSolid(56, 35));
    EXPECT_TRUE(desk.shownAt(72, 42).isFluid()) << "its notch";
    Desk::xdotool("key l");
    Desk::drag(desk.onScreen({120, 20.5, 0}), desk.onScreen({160, 60.5, 0}));
    EXPECT_TRUE(becomesSolid(140, 40));
}

TEST_F(Teaching, AProbeAndAProfileArePlottedAsSoonAsTheyArePlaced) {
    const auto* plotted = desk.window.findChild<QComboBox*>("plotted");
    Desk::xdotool("key h");
    Desk::click(desk.onScreen({50, 20, 0}));
    EXPECT_TRUE(Desk::until([&] { return plotted->isVisible() && plotted->currentText() == "Velocity at probe 1"; }));
    Desk::drag(desk.onScreen({120, 10, 0}), desk.onScreen({120, 80, 0}));
    ASSERT_TRUE(Desk::until([&] { return plotted->currentText() == "Along line 1"; }));
    for (const glm::dvec2 point : desk.snapshot().readings->profiles.at(0).curveOf(0)) EXPECT_NEAR(point.y, 1, 0.01);
}

TEST_F(Teaching, ZoomedInAClickShowsACellsPopulations) {
    Desk::xdotool("key h key --repeat 6 plus");
    Desk::click(desk.onScreen({97.5, 49.5, 0}));
    ASSERT_TRUE(Desk::until([&] { return desk.snapshot().readings->cell.has_value(); }));
    EXPECT_EQ(desk.snapshot().readings->cell->cell, glm::ivec3(97, 49, 0));
    EXPECT_EQ(desk.document().instruments().probes.size(), 1) << "only the scene's own";
}

TEST_F(Teaching, TheArrowsRewindAndSpaceRunsOn) {
    ASSERT_TRUE(Desk::until([&] { return desk.snapshot().moments.size() > 4; }));
    Desk::xdotool("key space");
    const std::int64_t present = desk.snapshot().step;
    Desk::xdotool("key Left sleep 0.2 key Left");
    EXPECT_TRUE(Desk::until([&] { return desk.snapshot().step < present; }));
    Desk::xdotool("key space");
    EXPECT_TRUE(Desk::until([&] { return desk.snapshot().step > present; }));
}

/// Case 8 of the stress cases.
TEST_F(Teaching, TheGridAndCollisionAreSwitchedUnderADrawingThatCanStillBeUndone) {
    const auto choose = [&](const QString& list, int index) {
        emit desk.window.findChild<QComboBox*>(list)->activated(index);
    };
    Desk::click(desk.onScreen({40.5, 48.5, 0}));
    choose("Cells", 5);
    ASSERT_TRUE(
        Desk::until([&] { return desk.document().scene()->grid.nx == 384 && desk.snapshot().sights != Sights{}; }));
    EXPECT_TRUE(becomesSolid(81, 97));
    choose("Collision", static_cast<int>(Collision::bgk));
    ASSERT_TRUE(Desk::until([&] {
        return desk.document().scene()->method.collision == Collision::bgk && desk.snapshot().sights != Sights{};
    }));
    EXPECT_TRUE(becomesSolid(81, 97));
    Desk::xdotool("key ctrl+z");
    EXPECT_TRUE(Desk::until([&] { return desk.shownAt(81, 97).isFluid(); }));

    desk.window.session().open(loadLesson("sphere", {"domain.cells=64"}));
    ASSERT_TRUE(opens("sphere"));
    const QModelIndex flat = desk.window.findChild<QComboBox*>("Dimensions")->model()->index(0, 0);
    EXPECT_FALSE(flat.flags().testFlag(Qt::ItemIsEnabled));
    EXPECT_THAT(flat.data(Qt::ToolTipRole).toString().toStdString(), HasSubstr("no 2D form"));
}

/// Case 10. FLUMEN_TEST_INPUTS=12000 makes it last about ten minutes.
TEST_F(Teaching, OutlivesRandomInputAndTheLastLessonKeyWins) {
    const std::array keys{"b",      "b", "e",    "l",      "o",      "q",      "n",    "g",     "m",
                          "w",      "j", "h",    "ctrl+z", "ctrl+z", "ctrl+y", "Left", "Right", "space",
                          "Delete", "c", "r",    "Up",     "Down",   "1",      "2",    "3",     "4",
                          "6",      "7", "plus", "0",      "F4",     "Escape"};
    std::minstd_rand chance(6);
    const auto anywhere = [&] {
        const Viewport& viewport = desk.window.viewport();
        const QPoint point = viewport.mapToGlobal(QPoint(static_cast<int>(chance() % viewport.width()),
                                                         140 + static_cast<int>(chance() % (viewport.height() - 230))));
        return QString("mousemove %1 %2").arg(point.x()).arg(point.y());
    };
    Desk::xdotool("key Next key Next");
    for (int left = std::max(qEnvironmentVariableIntValue("FLUMEN_TEST_INPUTS"), 400); left > 0; left -= 4) {
        const auto key = [&] { return QString(" key ") + keys[chance() % keys.size()]; };
        // Keys come in the middle of a drag too.
        QStringList line{anywhere(), "mousedown 1", anywhere(), key(), anywhere(), "mouseup 1", key(), key()};
        if (chance() % 12 == 0) line << "key Next key Next key Prior key Prior";
        Desk::xdotool(line.join(' '));
        ASSERT_FALSE(desk.snapshot().failure) << desk.snapshot().failure->text;
    }
    Desk::xdotool("key Next key Next key Prior");
    ASSERT_TRUE(opens("channel"));
    ASSERT_TRUE(Desk::until([&] { return desk.snapshot().scene == desk.window.session().controls().scene; }));

    Desk::xdotool("key b");
    std::vector<std::vector<Body>> drawings;
    for (int i = 0; i < 12; ++i) {
        drawings.push_back(*desk.document().bodies());
        const int button = i % 3 == 2 ? 3 : 1;
        Desk::xdotool(QString("%1 mousedown %3 %2 mouseup %3").arg(anywhere(), anywhere()).arg(button));
    }
    for (; !drawings.empty(); drawings.pop_back()) {
        Desk::xdotool("key ctrl+z");
        EXPECT_EQ(*desk.document().bodies(), drawings.back());
    }
}

/// Case 18, with the tests that run at other scales.
TEST_F(Teaching, ResizingHidingAndProjectingLeaveTheFlowAloneAndEveryControlOnScreen) {
    ASSERT_TRUE(desk.stepsGoOn());
    desk.window.resize(1, 1);
    ASSERT_TRUE(desk.stepsGoOn());
    EXPECT_TRUE(QRect(0, 0, 1024, 768).contains(desk.window.rect()));
    desk.window.viewport().resize(0, 0);
    ASSERT_TRUE(desk.stepsGoOn());
    desk.window.hide();
    ASSERT_TRUE(desk.stepsGoOn());
    desk.window.show();
    desk.window.workspace().setProjecting(true);
    desk.window.setGeometry(desk.window.screen()->geometry());  // as a window manager would
    ASSERT_TRUE(desk.stepsGoOn());

    EXPECT_GE(desk.window.findChild<QLineEdit*>("setting")->fontInfo().pixelSize(), 24);
    for (QToolBar* bar : {desk.window.workspace().tools, desk.window.workspace().views}) {
        for (QAction* action : bar->actions()) {
            const QWidget* button = bar->widgetForAction(action);
            EXPECT_TRUE(!action->isVisible() || (button->isVisible() && bar->rect().contains(button->geometry())))
                << action->text().toStdString();
        }
    }
    desk.window.session().setPaused(true);
    QTest::qWait(200);
    const std::int64_t step = desk.snapshot().step;
    EXPECT_EQ(desk.shownAt(100, 30), flowAfter(emptyTunnel(), teamOf({pocl()}), step).at({100, 30, 0}));

    Desk::click(desk.onScreen({50, 30, 0}));
    EXPECT_LT(glm::distance(desk.document().scale().toLattice(centreOf(lastShape())), {50, 30, 0}), 0.5);
}

TEST_F(Teaching, NoKeyHasTwoJobsAndTheSheetListsThem) {
    Desk::xdotool("key F1");
    const QString sheet = desk.window.findChild<QTextBrowser*>()->toPlainText();
    std::set<QKeySequence> taken;
    for (const Commands::Group& group : desk.window.commands().groups()) {
        for (const QAction* action : group.actions) {
            for (const QKeySequence& key : action->shortcuts())
                EXPECT_TRUE(taken.insert(key).second) << key.toString().toStdString();
            EXPECT_TRUE(!action->isVisible() || action->shortcuts().empty() || sheet.contains(action->iconText()))
                << action->text().toStdString();
        }
    }
}

TEST_F(Teaching, APictureAClipATableAndTheSceneAreSavedWithOneKeyEach) {
    Desk::xdotool("key F7");
    Desk::drag(desk.onScreen({60, 40, 0}), desk.onScreen({60, 60, 0}));
    ASSERT_TRUE(Desk::until([&] { return desk.snapshot().readings->histories.size() == 3; }));
    ASSERT_TRUE(desk.stepsGoOn());
    Desk::xdotool("key F7 key F6 key F8 key F9");

    EXPECT_EQ(QImage(kept("png")).size(), desk.window.viewport().size());
    EXPECT_EQ(loadScene(kept("toml").toStdString()).bodies, *desk.document().bodies());
    EXPECT_TRUE(Desk::until([&] { return Library::recentFiles().value(0) == kept("toml"); }));
    EXPECT_THAT(readSceneFile(kept("csv").toStdString()), HasSubstr(R"csv("Velocity at wake","t (s)",)csv"));
    EXPECT_TRUE(Desk::until([&] { return framesIn(kept("mp4")) > 3; }));
}

TEST(Tables, KeepWhatUsersTypedAsText) {
    Readings readings;
    readings.histories.push_back({R"(=1+"a", b)", "Pa", {{"p", {{0.5, 2}}}}});
    EXPECT_THAT(tableOf(readings, {}), testing::EndsWith(R"csv("'=1+""a"", b","t (s)",0.5,"p (Pa)",2)csv"
                                                         "\r\n"));
}

TEST_F(Teaching, TheLayoutAndTheThemeAreRemembered) {
    Desk::xdotool("key t key shift+a");
    desk.window.workspace().remember();
    MainWindow next(emptyTunnel(), teamOf({pocl()}));
    next.workspace().recall();
    EXPECT_TRUE(next.workspace().isLight());
    EXPECT_FALSE(next.workspace().docks[Workspace::activityDock]->isHidden());
}

}  // namespace
}  // namespace flumen
