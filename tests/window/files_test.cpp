#include <sys/resource.h>
#include <QDir>
#include <QDrag>
#include <QFileDialog>
#include <QInputDialog>
#include <QLabel>
#include <QMimeData>
#include <QSettings>
#include <QStandardPaths>
#include <QTest>
#include "base/system.hpp"
#include "desk.hpp"
#include "output/checkpoint.hpp"
#include "scene/catalogue.hpp"
#include "scene/shapes.hpp"
#include "support/lab.hpp"
#include "support/meshes.hpp"
#include "support/program.hpp"
#include "support/scratch_folder.hpp"

namespace flumen {
namespace {

using namespace lab;
using testing::HasSubstr;

/// Stands in for a file manager.
class DragSource : public QLabel {
public:
    explicit DragSource(const std::string& path) : QLabel(path.c_str(), nullptr, Qt::BypassWindowManagerHint) {
        setGeometry(1800, 1100, 80, 80);
        show();
    }

protected:
    void mousePressEvent(QMouseEvent* /*event*/) override {
        auto* files = new QMimeData;
        files->setUrls({QUrl::fromLocalFile(text())});
        auto* drag = new QDrag(this);
        drag->setMimeData(files);
        drag->exec(Qt::CopyAction | Qt::MoveAction);
    }
};

class Files : public testing::Test {
protected:
    static void SetUpTestSuite() { startQt(); }
    ~Files() override {
        documents.removeRecursively();
        for (const QString& path : Autosaver::files()) QFile::remove(path);
    }

    void drop(const std::string& path, glm::dvec3 cells) {
        const DragSource source(path);
        ASSERT_TRUE(QTest::qWaitForWindowExposed(source.windowHandle()));
        const QPoint to = desk.onScreen(cells);
        Desk::xdotool(QString("mousemove 1840 1140 mousedown 1 sleep 0.3 mousemove 1700 1000 sleep 0.2 mousemove %1 %2 "
                              "sleep 0.2 mousemove_relative 1 0 sleep 0.2 mouseup 1")
                          .arg(to.x() - 1)
                          .arg(to.y()));
    }
    /// Presses the keys that open a dialog, and types into it.
    void answer(const QString& keys, const QString& text) {
        QTimer typist;
        QObject::connect(&typist, &QTimer::timeout, [&] {
            const QWidget* dialog = QApplication::activeModalWidget();
            if (dialog == nullptr) return;
            typist.stop();
            QProcess::startDetached(
                "xdotool", {"windowfocus", QString::number(dialog->winId()), "sleep", "0.3", "type", text + '\r'});
        });
        typist.start(100);
        Desk::xdotool("key " + keys);
        ASSERT_TRUE(Desk::until([&] { return !typist.isActive() && QApplication::activeModalWidget() == nullptr; }));
        Desk::xdotool(QString("windowfocus %1").arg(desk.window.winId()));
    }
    [[nodiscard]] bool says(const std::string& words) {
        return Desk::until([&] { return desk.window.viewport().shownMessage().text.find(words) != std::string::npos; });
    }
    [[nodiscard]] bool hasBodies(std::size_t count) {
        return Desk::until([&] { return desk.document().bodies()->size() == count; });
    }
    [[nodiscard]] QString kept(const QString& pattern) {
        const auto found = [&] {
            return QDir(documents.path()).entryList({pattern}, QDir::AllEntries | QDir::NoDotAndDotDot);
        };
        EXPECT_TRUE(Desk::until([&] { return !found().isEmpty(); }));
        return documents.filePath(found().value(0));
    }
    void draw() { Desk::drag(desk.onScreen({60, 40, 0}), desk.onScreen({60, 60, 0})); }

    ScratchFolder folder;
    QDir documents{QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation) + "/Flumen"};
    Desk desk{emptyTunnel(), teamOf({pocl()})};
};

TEST_F(Files, ADroppedShapeLandsUnderThePointerAndMovesTipsAndTravelsWithItsScene) {
    const std::string brick = folder.write("Pièce 1.STL", binaryStl(boxCorners({0, 0, 0}, {1, 3, 0.5})));
    drop(brick, {100, 50, 0});
    ASSERT_TRUE(hasBodies(1));
    EXPECT_TRUE(Desk::until([&] { return !desk.shownAt(100, 60).isFluid(); }));
    EXPECT_GT(desk.colourAt({100, 60, 0}).red(), 200);
    EXPECT_LT(desk.colourAt({106, 60, 0}).red(), 200);

    Desk::xdotool(QString("windowfocus %1").arg(desk.window.winId()));
    Desk::drag(desk.onScreen({100, 50, 0}), desk.onScreen({60, 50, 0}));
    Desk::xdotool("key shift+x");
    EXPECT_TRUE(Desk::until([&] {
        return !desk.shownAt(60, 50).isFluid() && desk.shownAt(60, 60).isFluid() && desk.shownAt(100, 60).isFluid();
    }));
    Desk::xdotool("key F9");
    std::filesystem::remove(brick);
    EXPECT_EQ(loadScene(kept("*.toml").toStdString()).bodies, *desk.document().bodies());
}

/// With case 24 of the stress cases.
TEST_F(Files, TheMenuImportsAShapeAndABadFileLeavesTheSceneAlone) {
    answer("ctrl+i", folder.write("wing.dat", rowsOf(ellipsePoints())).c_str());
    ASSERT_TRUE(hasBodies(1));
    const auto scene = desk.document().scene();
    for (const char* name : {"empty.png", "empty.toml", "empty.checkpoint"}) {
        drop(folder.write(name, ""), {100, 50, 0});
        EXPECT_TRUE(says(std::string(name) + " is empty"));
    }
    EXPECT_EQ(desk.document().scene(), scene);
    EXPECT_TRUE(hasBodies(1) && desk.stepsGoOn());
}

TEST_F(Files, ALongReadShowsItsProgressAndCanBeCancelled) {
    Loader loader(desk.window.session(), desk.window.viewport());
    std::atomic<bool> hasEnded = false;
    loader.start("huge.stl", [&](const Progress& progress) -> Loader::Sequel {
        const auto ending = qScopeGuard([&] { hasEnded = true; });
        for (;; std::this_thread::sleep_for(std::chrono::milliseconds(1))) progress(0.25);
    });
    ASSERT_TRUE(says("Reading huge.stl"));
    EXPECT_TRUE(desk.stepsGoOn());
    EXPECT_EQ(desk.window.viewport().shownMessage().done, 0.25);
    desk.window.viewport().shownMessage().answers.at(0).act();
    EXPECT_TRUE(Desk::until([&] { return hasEnded.load(); }));
    EXPECT_EQ(desk.window.viewport().shownMessage().text, "");
}

TEST_F(Files, ACheckpointResultsAndALargePictureAreSavedWhileTheFlowRuns) {
    draw();
    Desk::xdotool("key ctrl+shift+e key shift+F9");
    const std::string checkpoint = kept("*.checkpoint").toStdString();
    const QString results = kept("*[0-9]");
    EXPECT_TRUE(Desk::until([&] { return QDir(results).entryList({"*.vti"}).size() >= 3; }));
    answer("shift+F6", "3000");
    EXPECT_EQ(QImage(kept("*.png")).size(), QSize(3000, 1500));

    const std::vector<Body> drawn = *desk.document().bodies();
    Desk::xdotool("key c");
    drop(checkpoint, {100, 50, 0});
    ASSERT_TRUE(Desk::until(
        [&] { return desk.document().scene()->checkpoint && desk.window.session().controls().recordsTo.empty(); }));
    EXPECT_EQ(*desk.document().bodies(), drawn);
    EXPECT_GE(desk.snapshot().step, Checkpoint(checkpoint).step());
    EXPECT_THAT(contentOf(results.toStdString() + "/forces.csv"), HasSubstr("\"body 1\""));
}

/// Case 22. A limit on the size of files stands in for the disk.
TEST_F(Files, AFullDiskGetsAMessageAndNoFalseSavedAndTheFlowRunsOn) {
    ASSERT_TRUE(desk.stepsGoOn());
    QStringList news;
    QObject::connect(&desk.window.session(), &Session::wentWell, [&](const QString& text) { news << text; });
    surviveFileSizeLimit();
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const auto restoring = qScopeGuard([&] { setrlimit(RLIMIT_FSIZE, &usual); });
    const auto expectAFailure = [&](const char* keys, rlim_t bytes, const char* words) {
        const rlimit full{bytes, usual.rlim_max};
        setrlimit(RLIMIT_FSIZE, &full);
        Desk::xdotool(keys);
        EXPECT_TRUE(says(words)) << words;
    };
    expectAFailure("key shift+F9", 1000, ".checkpoint was not saved");
    expectAFailure("key ctrl+shift+e", 100'000, ".vti was not saved");
    expectAFailure("key F7", 1'000'000, "ended early");
    EXPECT_GT(framesIn(kept("*.mp4")), 10);
    EXPECT_THAT(news, testing::IsEmpty());
    EXPECT_TRUE(desk.stepsGoOn());
}

/// Case 23.
TEST_F(Files, TheNextStartOffersTheLastAutosaveEvenWithDamagedSettings) {
    draw();
    ASSERT_TRUE(Desk::until([&] {
        return !Autosaver::fileToOffer().isEmpty() &&
               loadScene(Autosaver::fileToOffer().toStdString()).bodies == *desk.document().bodies();
    }));
    saveFile(QSettings().fileName().toStdString(),
             "[General\ngeometry=@ByteArray(\\x1\\xd9\ndocks=\xff\xfe\nansweredAutosave=@Variant(");

    MainWindow next(emptyTunnel(), teamOf({pocl()}));
    next.workspace().recall();
    next.offerRecovery();
    ASSERT_TRUE(Desk::until([&] { return next.viewport().shownMessage().answers.size() == 2; }));
    next.viewport().shownMessage().answers[0].act();
    EXPECT_TRUE(Desk::until([&] { return *next.session().document().bodies() == *desk.document().bodies(); }));
    EXPECT_EQ(Autosaver::fileToOffer(), "");
    QFile::remove(QSettings().fileName());
}

}  // namespace

}  // namespace flumen
