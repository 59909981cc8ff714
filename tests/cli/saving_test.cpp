#include <gmock/gmock.h>
#include <QFile>
#include <QImage>
#include <csignal>
#include <random>
#include "output/checkpoint.hpp"
#include "support/meshes.hpp"
#include "support/program.hpp"
#include "support/scratch_folder.hpp"
#include "support/waiting.hpp"

namespace flumen {
namespace {

using namespace lab;
using testing::HasSubstr;

class Saving : public testing::Test {
protected:
    /// @ stands for the folder.
    [[nodiscard]] Program flumen(const QString& line, const QStringList& under = {}) const {
        return Program(QProcess::splitCommand(QString(line).replace('@', folder.path().c_str())), under);
    }
    [[nodiscard]] QString at(const char* name) const { return (folder.path() / name).c_str(); }
    [[nodiscard]] std::string read(const char* name) const { return contentOf(folder.path() / name); }
    [[nodiscard]] nlohmann::json seenByVtk(const QString& place) const {
        return nlohmann::json::parse(
            outputOf("/usr/bin/python3",
                     QStringList{FLUMEN_SOURCES "/tests/cli/read_vtk.py", at("out/flow.pvd")} + place.split(' '))
                .toStdString());
    }

    ScratchFolder folder;
    std::string scene = folder.write("a.toml", R"toml(
        domain = { size = [2, 1], cells = 80 }
        fluid = { viscosity = 0.01, density = 1000 }
        reference = { speed = 2, length = 0.25, lattice_speed = 0.05 }
        sides = { left = { type = "inlet", velocity = [2, 0] }, right.type = "outlet" }
        body = [{ name = '=cmd|"a", <b>', shape = "circle", center = [0.5, 0.45], radius = 0.125 }]
        probe = [{ name = "two\nlines", at = [1.0125, 0.3125] }])toml");
};

TEST_F(Saving, VtkReadsTheFieldsInSiUnitsAndFfprobeTheVideo) {
    const auto run =
        flumen("run @/a.toml --steps 600 --out @/out --fields-every 0.125 --video --picture-size 500x300 --json")
            .json();
    EXPECT_EQ(run.at("checksum"), flumen("run @/a.toml --steps 600 --json").json().at("checksum"));
    const auto seen = seenByVtk("1.0125 0.3125 0");
    const auto& probe = run.at("probes").at("two\nlines");
    EXPECT_THAT(seen.at("times").get<std::vector<double>>(),
                testing::Pointwise(testing::DoubleNear(1e-12), {0.0, 0.125, 0.25, 0.375}));
    EXPECT_EQ(seen.at("time"), run.at("time"));
    EXPECT_EQ(seen.at("dimensions"), nlohmann::json({80, 40, 1}));
    EXPECT_EQ(seen.at("spacing"), nlohmann::json({0.025, 0.025, 0.025}));
    EXPECT_NEAR(seen.at("point").at(1), 0.3125, 1e-12);
    EXPECT_NEAR(seen.at("velocity").at(0), probe.at("velocity").at(0), 1e-5);
    EXPECT_NEAR(seen.at("velocity").at(1), probe.at("velocity").at(1), 1e-5);
    EXPECT_NEAR(seen.at("pressure"), probe.at("pressure"), 0.01);
    EXPECT_NEAR(seen.at("solid"), 1 - run.at("porosity").get<double>(), 1e-12);

    EXPECT_EQ(framesIn(at("out/flow.mp4")), 61);
    const QImage picture(at("out/flow.png"));
    EXPECT_EQ(picture.size(), QSize(500, 300));
    EXPECT_GT(picture.pixelColor(125, 162).red(), 200) << "the body";
    EXPECT_GT(picture.pixelColor(20, 150).green(), picture.pixelColor(20, 150).red() + 60) << "the stream";
}

TEST_F(Saving, VtkFindsEachCellOfA3dFlowInItsPlace) {
    const auto run =
        flumen(
            R"(run taylor-green-3d --set domain={size=[3,2,1],cells=24} --set initial={velocity=['x/9','y/9','z/9']} --steps 0 --out @/out --devices 0,0 --split 1,2 --json)")
            .json();
    const auto seen = seenByVtk("2.3 0.7 0.8");
    EXPECT_EQ(seen.at("dimensions"), nlohmann::json({24, 16, 8}));
    for (const int axis : allAxes)
        EXPECT_NEAR(seen.at("velocity").at(axis), seen.at("point").at(axis).get<double>() / 9, 1e-5);
}

TEST_F(Saving, AResumedRunEndsAsAStraightOneAndAddsToItsTables) {
    const auto straight = flumen("run @/a.toml --steps 1000 --out @/straight --rows-every 0.0625 --json").json();
    EXPECT_EQ(flumen("run @/a.toml --steps 501 --out @/out --rows-every 0.0625 --fields-every 0.25 --checkpoint @/c")
                  .status(),
              0);
    EXPECT_EQ(flumen("inspect @/c --json").json().at("steps"), 501);
    const auto resumed = flumen(
                             "run --resume @/c --steps 499 --devices 0,1 --split 30,70 --out @/out --rows-every 0.0625 "
                             "--fields-every 0.25 --json")
                             .json();
    EXPECT_EQ(resumed.at("checksum"), straight.at("checksum"));
    EXPECT_EQ(flumen("run @/a.toml --resume @/c --time 0.625 --json").json().at("checksum"), straight.at("checksum"));
    EXPECT_EQ(flumen("run --resume @/c --time 0.1").status(), 2);

    EXPECT_EQ(seenByVtk("1 0.5 0").at("times").size(), 5);
    for (const char* table : {"/probes.csv", "/forces.csv"}) {
        std::string rows = contentOf(folder.path() / "out" += table);
        const std::size_t extra = rows.find("\r\n501,");
        EXPECT_EQ(rows.erase(extra, rows.find("\r\n", extra + 1) - extra),
                  contentOf(folder.path() / "straight" += table));
    }
    EXPECT_THAT(read("out/forces.csv"), testing::StartsWith("step,time (s),body,force x (N/m),"));
    EXPECT_THAT(read("out/forces.csv"),
                HasSubstr(fmt::format(R"(1000,0.625,"'=cmd|""a"", <b>",{:.9g},)",
                                      straight.at("bodies").begin()->at("force").at(0).get<double>())));
    EXPECT_THAT(read("out/devices.csv"), testing::ContainsRegex("\n1000,0.625,1,.*,70.00,"));
}

TEST_F(Saving, CtrlCLeavesACheckpointOfWhereItStopped) {
    Program program = flumen("run @/a.toml --steps 1e9 --checkpoint @/c --out @/out --video --json");
    ASSERT_TRUE(eventually([&] { return QFile::exists(at("out/flow.part.mp4")); }));
    kill(static_cast<pid_t>(program.id()), SIGINT);
    EXPECT_EQ(program.status(), 1);
    EXPECT_THAT(program.errors(), HasSubstr("Go on with --resume"));
    const int steps = nlohmann::json::parse(program.output()).at("steps");
    EXPECT_EQ(flumen("run --resume @/c --steps 10 --json").json().at("checksum"),
              flumen(QString("run @/a.toml --json --steps %1").arg(steps + 10)).json().at("checksum"));
    EXPECT_GE(framesIn(at("out/flow.mp4")), 2);
}

/// Case 22 of the stress cases. A limit on the size of files stands in for the disk.
TEST_F(Saving, AFullDiskLeavesTheOlderFileAndTheRunGoesOn) {
    // The limit must leave room for the files of the kernels' compiler.
    const QString line = "run @/a.toml --set domain.cells=800 --checkpoint @/c --json --steps ";
    EXPECT_EQ(flumen(line + "200").status(), 0);
    const std::string older = read("c");
    Program full = flumen(line + "3000", {"prlimit", "--fsize=3000000"});
    const std::string errors = full.errors();
    EXPECT_EQ(full.status(), 1);
    EXPECT_THAT(errors, HasSubstr("c was not saved: File too large"));
    EXPECT_EQ(QString(errors.c_str()).count("not saved"), 1);
    EXPECT_EQ(nlohmann::json::parse(full.output()).at("steps"), 3000);
    EXPECT_EQ(read("c"), older);

    std::filesystem::permissions(
        folder.write("ffmpeg", "#!/bin/sh\nPATH=${PATH#*:} exec prlimit --fsize=100000 ffmpeg \"$@\""),
        std::filesystem::perms::owner_all);
    Program filmed =
        flumen("run @/a.toml --steps 20000 --out @/out --video --rows-every 9 --picture-size 640 --set view.pace=2",
               {"PATH=" + at("") + ":" + qEnvironmentVariable("PATH")});
    EXPECT_THAT(filmed.errors(), HasSubstr("ended early"));
    EXPECT_THAT(filmed.output(), HasSubstr("20000 steps"));
    EXPECT_GE(framesIn(at("out/flow.part.mp4")), 30);
    EXPECT_FALSE(QFile::exists(at("out/flow.mp4")));
}

/// Case 23.
TEST_F(Saving, KilledAtAHundredMomentsItLeavesAWholeCheckpoint) {
    ASSERT_EQ(flumen("run @/a.toml --steps 1 --checkpoint @/c").status(), 0);
    std::mt19937 random(23);
    std::int64_t step = 1;
    for (int i = 0; i < 100; ++i) {
        // With a row for each step, it does little else but save.
        Program program =
            flumen("run --resume @/c --steps 1e6 --checkpoint @/c --checkpoint-every 0 --out @/out --rows-every 0");
        ASSERT_TRUE(eventually([&] { return Checkpoint(folder.path() / "c").step() > step; }));
        std::this_thread::sleep_for(std::chrono::microseconds(random() % 10'000));
        kill(static_cast<pid_t>(program.id()), SIGKILL);
        ASSERT_EQ(program.status(), -1);
        const Checkpoint left(folder.path() / "c");
        left.verify();
        step = left.step();
        ASSERT_THAT(read("out/forces.csv"), testing::EndsWith("\r\n"));
    }
}

TEST_F(Saving, APlaceThatCannotBeWrittenIsRefusedBeforeTheRun) {
    for (const char* option : {"--checkpoint @", "--checkpoint @/a.toml", "--out @/a.toml"})
        EXPECT_EQ(flumen(QString("run @/a.toml --steps 1e9 ") + option).status(), 2) << option;
    EXPECT_EQ(flumen("inspect @/a.toml --json").json().at("cells"), nlohmann::json({80, 40}));
}

TEST_F(Saving, InspectTellsWhatAGeometryFileHoldsAndRunGivesItATunnel) {
    Corners holed = boxCorners({0, 0, 0}, {1, 2, 3});
    holed.resize(33);
    Program mesh = Program({"inspect", folder.write("b.stl", binaryStl(holed)).c_str(), "--json"});
    EXPECT_NEAR(mesh.json().at("volume"), 6, 1e-6);
    EXPECT_THAT(mesh.errors(), HasSubstr("b.stl: the mesh is not watertight"));
    EXPECT_NEAR(
        Program({"inspect", folder.write("w.dat", rowsOf(ellipsePoints())).c_str(), "--json"}).json().at("area"),
        ellipseArea, 1e-5);
    EXPECT_GT(flumen("run @/w.dat --steps 200 --json").json().at("bodies").at("w").at("drag_coefficient"), 0);
    EXPECT_EQ(flumen("inspect @/absent.stl").status(), 2);
}

}  // namespace

}  // namespace flumen
