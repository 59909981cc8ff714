#include <QFile>
#include <QImage>
#include <QTemporaryDir>

#include "scene/catalogue.hpp"
#include "scene/scene_writer.hpp"
#include "support/lab.hpp"
#include "support/program.hpp"
#include "support/waiting.hpp"

namespace flumen {
namespace {

using namespace lab;

TEST(ScriptedWindow, ReportsFramesAndTheDisplayPathAndSavesAPicture) {
    const QTemporaryDir folder;
    const QString device = QString::number(pocl());
    const auto report =
        Program({"--quit-after", "1", "--json", "--devices", device, "--screenshot", folder.filePath("a.png")}).json();
    EXPECT_GT(report.at("steps"), 0);
    EXPECT_GT(report.at("fps"), 0);
    EXPECT_EQ(report.at("devices").at(0).at("display"), "copy");
    const QImage picture(folder.filePath("a.png"));
    EXPECT_GT(picture.pixelColor(picture.width() / 8, picture.height() * 2 / 5).green(), 120);  // the free stream
}

TEST(ScriptedWindow, OpensWithNoDriverToSayWhatIsMissingButNotForBadInput) {
    const QTemporaryDir folder;
    Program noDriver({"--quit-after", "0.3", "--screenshot", folder.filePath("a.png")},
                     {"OCL_ICD_VENDORS=" + folder.path()});
    EXPECT_EQ(noDriver.status(), 1);
    EXPECT_THAT(noDriver.errors(), testing::HasSubstr("Install PoCL"));
    EXPECT_FALSE(QImage(folder.filePath("a.png")).isNull());
    EXPECT_EQ(Program({"--devices", "99"}).status(), 2);
}

/// Case 21 of the stress cases.
TEST(ScriptedWindow, GivesTheSameFlowWithDecimalCommasAndAnAccentedPath) {
    const QTemporaryDir folder;
    ASSERT_EQ(QProcess::execute("localedef", {"-i", "de_DE", "-f", "UTF-8", folder.filePath("de_DE.UTF-8")}), 0);
    Scene scene = tunnel();
    scene.method.smagorinsky = 0.123;
    QFile file(folder.filePath("Strömung à côté.toml"));
    ASSERT_TRUE(file.open(QFile::WriteOnly));
    file.write(writeScene(scene).c_str());
    file.close();
    // An empty cache, so that the kernels really are built in that locale.
    const auto report = Program({file.fileName(), "--quit-after", "1", "--json", "--devices", QString::number(pocl())},
                                {"LOCPATH=" + folder.path(), "LC_ALL=de_DE.UTF-8", "POCL_CACHE_DIR=" + folder.path()})
                            .json();
    EXPECT_EQ(report.at("checksum"),
              fmt::format("{:016x}", checksumAfter(scene, teamOf({pocl()}), report.at("steps"))));
}

/// Case 28.
TEST(ScriptedWindow, ShowsTheSamePictureOnWaylandAsOnX11) {
    const QTemporaryDir folder;
    QProcess compositor;
    compositor.start("env", {"XDG_RUNTIME_DIR=" + folder.path(), "weston", "--backend=headless-backend.so",
                             "--use-pixman", "--socket=test", "--width=1920", "--height=1200", "--no-config"});
    ASSERT_TRUE(compositor.waitForStarted() && eventually([&] { return QFile::exists(folder.filePath("test")); }));
    const auto pictureOn = [&](const QString& platform) {
        const QString path = folder.filePath(platform + ".png");
        const auto report =
            Program({"porous", "--set", "view.field=speed", "--quit-after", "2", "--json", "--flow-picture", path,
                     "--devices", QString::number(pocl())},
                    {"QT_QPA_PLATFORM=" + platform, "XDG_RUNTIME_DIR=" + folder.path(), "WAYLAND_DISPLAY=test"})
                .json();
        EXPECT_EQ(report.at("devices").at(0).at("display"), "copy");
        return QImage(path).scaled(32, 16, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    };
    EXPECT_EQ(Program({"lessons", "--check", "porous"}).status(), 0);  // so that both show the steady flow
    const QImage wayland = pictureOn("wayland");
    const QImage x11 = pictureOn("xcb");
    compositor.terminate();
    compositor.waitForFinished();
    Grid{32, 16}.box().forEach([&](glm::ivec3 at) {
        EXPECT_NEAR(wayland.pixelColor(at.x, at.y).green(), x11.pixelColor(at.x, at.y).green(), 8);
    });
    EXPECT_GT(x11.pixelColor(4, 4).red(), x11.pixelColor(4, 8).red() + 30) << "a disc, and the fluid beside it";
}

}  // namespace
}  // namespace flumen
