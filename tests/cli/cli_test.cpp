#include <gmock/gmock.h>

#include <QTemporaryDir>
#include <csignal>
#include <thread>

#include "cli/option_values.hpp"
#include "support/program.hpp"

namespace flumen {
namespace {

using lab::Program;
using testing::HasSubstr;

Program flumen(const QString& line, const QStringList& environment = {}) {
    return Program(QProcess::splitCommand(line), environment);
}

void expectOneMessage(Program program, int status, const std::string& cause) {
    const std::string errors = program.errors();
    EXPECT_EQ(program.status(), status) << errors;
    EXPECT_THAT(errors, HasSubstr(cause));
    EXPECT_EQ(std::ranges::count(errors, '\n'), 1) << errors;
    EXPECT_EQ(program.output(), "");
}

TEST(CommandLine, ListsDevicesAndLessons) {
    EXPECT_GE(flumen("devices --json").json().size(), 3);
    std::vector<std::string> names;
    for (const auto& lesson : flumen("lessons --json").json()) names.push_back(lesson.at("name"));
    EXPECT_THAT(names, testing::IsSupersetOf({"cavity", "channel", "cylinder", "cube", "packed-bed", "sphere",
                                              "taylor-green-3d", "airfoil", "roofline"}));
}

TEST(CommandLine, CheckingALessonReportsItsNumberAndFailsWhereTheTheoryIsWrong) {
    const auto found = flumen("lessons --check couette --json").json().at(0);
    EXPECT_NEAR(found.at("measured"), found.at("theory"), 0.001);
    EXPECT_EQ(found.at("agrees"), true);
    Program wrong = flumen("lessons --check couette --set lesson.number.theory=2");
    EXPECT_EQ(wrong.status(), 1);
    EXPECT_THAT(wrong.output(), HasSubstr("DISAGREES"));
}

TEST(CommandLine, ARunReportsTheSameFlowWhateverTheSplit) {
    const auto one = flumen("run cylinder --steps 100 --json").json();
    const auto two =
        flumen("run cylinder --steps 1e2 --devices 0,0 --split 75,25 --buffers sub-buffers --halo-depth 5 --json")
            .json();
    EXPECT_EQ(two.at("steps"), 100);
    EXPECT_EQ(two.at("checksum"), one.at("checksum"));
    EXPECT_EQ(two.at("probes"), one.at("probes"));
    EXPECT_EQ(two.at("bodies"), one.at("bodies"));
    EXPECT_EQ(two.at("halo_depth"), 5);
    EXPECT_LT(two.at("fluid_mlups"), two.at("mlups"));
    const auto& first = two.at("devices").at(0);
    EXPECT_EQ(first.at("share"), 0.75);
    EXPECT_NEAR(first.at("mlups"), 0.75 * two.at("mlups").get<double>(), 1e-6);
    EXPECT_NEAR(first.at("compute").get<double>() + first.at("transfer").get<double>() + first.at("wait").get<double>(),
                1, 1e-9);
}

TEST(CommandLine, TimeRoundsToTheNearestStepAndSettingsAddUp) {
    const auto run =
        flumen("run cavity --set domain.cells=250 --set reference.lattice_speed=0.05 --time 0.01012 --json").json();
    EXPECT_EQ(run.at("steps"), 51);
    EXPECT_NEAR(run.at("time"), 0.0102, 1e-12);
}

TEST(CommandLine, UntilSteadyStopsByItselfOrAtTheLimit) {
    EXPECT_NEAR(flumen("run channel --until-steady --json").json().at("probes").at("middle").at("velocity").at(0), 1,
                0.005);
    EXPECT_EQ(flumen("run channel --until-steady --steps 2000 --json").json().at("steady"), false);
}

TEST(CommandLine, ForcesOnACoarseGridAreMarkedWithTheGridThatWouldDo) {
    Program coarse = flumen("run cylinder --steps 500 --set fluid.viscosity=1e-5 --json");
    const auto run = coarse.json();
    const auto& body = run.at("bodies").at("cylinder");
    EXPECT_NEAR(body.at("drag_coefficient"), body.at("force").at(0).get<double>() / (0.5 * 0.1), 1e-9);
    EXPECT_EQ(body.at("under_resolved"), true);
    EXPECT_EQ(body.at("cells_needed"), nlohmann::json({4800, 2400}));
    EXPECT_THAT(coarse.errors(), HasSubstr("4800 x 2400 would do"));
    EXPECT_EQ(run.at("lattice").at("cells_across_smallest_feature").get<float>(), 24);
    EXPECT_EQ(flumen("run cylinder --steps 500 --json").json().at("cautions").size(), 0);
}

TEST(CommandLine, ValidateFailsWhereAValueIsOutOfBounds) {
    EXPECT_EQ(flumen("validate poiseuille --json").json().size(), 3);
    Program coarse = flumen("validate schafer-turek-steady --set domain.cells=220");
    EXPECT_EQ(coarse.status(), 1);
    EXPECT_THAT(coarse.output(), HasSubstr("FAILS"));
    expectOneMessage(flumen("validate step --quick"), 2, "Nothing was checked");
}

TEST(CommandLine, BadInputGetsOneMessageAndStatusTwo) {
    expectOneMessage(flumen("run cavity"), 2, "Say how long");
    expectOneMessage(flumen("run cavety --steps 1"), 2, "nearest lesson is \"cavity\"");
    expectOneMessage(flumen("run cavity --steps many"), 2, "whole number");
    expectOneMessage(flumen("run cavity --steps 1 --wind"), 2, "--wind");
    expectOneMessage(flumen("run cavity --steps 1 --devices 99 --json"), 2, "There is no device 99");
    expectOneMessage(flumen("run cavity --steps 1 --devices 0,0 --split half,half"), 2, "is not a share");
    expectOneMessage(flumen("run cavity --steps 1 --devices 0,0 --split nan,1"), 2, "is not a share");
    expectOneMessage(flumen("run cavity --steps 1 --devices 0,0 --split 0,0"), 2, "Every share is zero");
    expectOneMessage(flumen("run cavity --steps 1 --split 70,30"), 2, "one value per device");
    expectOneMessage(flumen("run cavity --steps 1 --throttle 0"), 2, "from 0.01 to 1");
    expectOneMessage(flumen("run cavity --steps 1 --set domain.cells=1000000"), 2, "would fit");
    expectOneMessage(flumen("run cavity --steps 1 --set solver.precision=fp16 --halo-depth 3"), 2, "once a pass");
    const QString last = QString::number(flumen("devices --json").json().size() - 1);
    expectOneMessage(flumen("run cavity --steps 1 --buffers sub-buffers --devices 0," + last), 2,
                     "cannot span the platforms");
}

TEST(CommandLine, OtherFailuresGetOneMessageAndStatusOne) {
    expectOneMessage(flumen("run cavity --steps 50000 --set fluid.viscosity=1e-7 --set solver.collision=bgk --json"), 1,
                     ") m in cell (");
    expectOneMessage(flumen("run channel --steps 20000 --set fluid.viscosity=1e-4"), 1, "outran the lattice");
    const QTemporaryDir noDrivers;
    expectOneMessage(flumen("run cavity --steps 1", {"OCL_ICD_VENDORS=" + noDrivers.path()}), 1,
                     "apt install pocl-opencl-icd");
    expectOneMessage(flumen("cavity", {"DISPLAY=", "QT_QPA_PLATFORM=xcb"}), 1, "needs no display");
}

TEST(CommandLine, ASleepIsNotTakenForAHungDeviceNorCountedAsWaiting) {
    // The throttle keeps it running for long enough to be stopped.
    const QString line = "run cylinder --steps 8000 --devices 0,0 --split 50,50 --throttle 0.2,0.2 --json";
    const auto undisturbed = flumen(line).json();
    Program program = flumen(line);
    std::this_thread::sleep_for(std::chrono::milliseconds(800));
    ASSERT_EQ(kill(static_cast<pid_t>(program.id()), SIGSTOP), 0);
    std::this_thread::sleep_for(std::chrono::seconds(12));
    kill(static_cast<pid_t>(program.id()), SIGCONT);
    const auto slept = program.json();
    EXPECT_EQ(slept.at("checksum"), undisturbed.at("checksum"));
    EXPECT_EQ(slept.at("devices").size(), 2);
    const double steppingSeconds = 576.0 * 288 * 8000 / 1e6 / slept.at("mlups").get<double>();
    EXPECT_LT(steppingSeconds, program.age().count() - 11);
}

TEST(Split, NumbersAreRatiosAloneAndPerCentBesideAuto) {
    EXPECT_EQ(parseMembers("0, 1", "3,1", {})[0].share, 0.75);
    const std::vector<Member> mixed = parseMembers("0,1,1", "20%,auto,auto", "1,0.5,0.25");
    EXPECT_EQ(mixed[0].share, 0.2);
    EXPECT_EQ(mixed[2], (Member{2, 1, std::nullopt, 0.25}));
}

}  // namespace
}  // namespace flumen
