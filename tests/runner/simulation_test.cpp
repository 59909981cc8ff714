#include <fstream>
#include <sstream>
#include <thread>

#include "runner/health.hpp"
#include "support/lab.hpp"

namespace flumen {
namespace {

using namespace lab;
using faults::Fault;
using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;

void changeTeam(Simulation& simulation, const Team& team) {
    simulation.requestTeam(team);
    while (!simulation.isBuilt()) std::this_thread::yield();
    simulation.guarded([&] { simulation.adoptTeam(); });
}

void expectSameAsOneDevice(Simulation& simulation) {
    const Report report = reportOf(simulation);
    EXPECT_EQ(report.survey.checksum, checksumAfter(tunnel(), teamOf({pocl()}), report.steps));
}

TEST(Shares, AThinOneSnapsToNothingOrToTheLeastLegalSize) {
    for (const auto& [share, planes] : {std::pair(0.0, 0), std::pair(0.02, 0), std::pair(0.06, 8)}) {
        Team team = teamOf({pocl(), pocl(1)}, {1 - share, share});
        team.layout = BufferLayout::subBuffers;
        Simulation simulation(machine(), tunnel(), team);
        stepTo(simulation, 50);
        const std::vector<MemberReport> members = reportOf(simulation).team.members;
        EXPECT_EQ(members[1].planes.size(), planes);
        EXPECT_DOUBLE_EQ(members[0].share + members[1].share, 1);
        EXPECT_EQ(members[1].whyIdle.empty(), share != 0.02);
        expectSameAsOneDevice(simulation);
    }
}

std::size_t residentBytes() {
    std::size_t total = 0;
    std::size_t resident = 0;
    std::ifstream("/proc/self/statm") >> total >> resident;
    return resident * 4096;
}

TEST(Shares, AMinuteOfFramesWithANewSplitInEachChangesNeitherTheAnswerNorTheMemory) {
    Simulation simulation(machine(), tunnel(), teamOf({pocl()}));
    std::size_t early = 0;
    for (int frame = 0; frame < 3600; ++frame) {
        const double share = 0.5 + 0.5 * std::sin(frame * 0.37);
        Team team = teamOf({pocl(), pocl(1)}, {share, 1 - share});
        team.layout = frame / 50 % 2 == 0 ? BufferLayout::perDevice : BufferLayout::subBuffers;
        changeTeam(simulation, team);
        stepTo(simulation, frame + 1);
        if (frame == 600) early = residentBytes();
    }
    EXPECT_GT(simulation.solver().chain().planesMoved(), 30'000);
    EXPECT_LT(residentBytes(), early + (16 << 20));  // one ring leaked in every tenth frame would be 100 MiB
    expectSameAsOneDevice(simulation);
}

TEST(Shares, UntickingAndTickingLosesNoStep) {
    Simulation simulation(machine(), tunnel(), teamOf({pocl(), pocl(1)}, {0.5, 0.5}));
    stepTo(simulation, 101);
    changeTeam(simulation, {.members = {{1, pocl(1)}}});
    EXPECT_EQ(simulation.step(), 101);
    stepTo(simulation, 205);
    changeTeam(simulation, teamOf({pocl(), pocl(1)}));
    stepTo(simulation, 300);
    expectSameAsOneDevice(simulation);
}

TEST(Shares, ThrottlesAndAutomaticBalanceDoNotChangeTheAnswer) {
    Simulation simulation(machine(), tunnel(),
                          {.members = {{0, pocl(), {}, 0.4}, {1, pocl(), {}, 0.2}, {2, pocl(1), {}, 0.1}}});
    stepTo(simulation, 20'000);
    expectSameAsOneDevice(simulation);
}

TEST(Speed, TheTotalIsCellUpdatesOverWallTime) {
    const Clock::time_point start;
    const auto busyFor = [&](double seconds) {
        return Activity{{{Work::compute, start, after(start, WallTime(seconds))}}};
    };
    Meter meter;
    meter.add({.slabs = {{.id = 0, .planes = {0, 500}}, {.id = 1, .planes = {500, 1000}}}}, 1000, 200,
              {busyFor(1.0 / 9), busyFor(1)});
    meter.addTime(WallTime(1));
    const Speed speed = meter.read();
    EXPECT_DOUBLE_EQ(speed.mlups, 200);
    EXPECT_NEAR(speed.idealMlups, 900 + 100, 1e-3);
    EXPECT_NEAR(speed.slabs.at(0).load.wait, 8.0 / 9, 1e-6);
}

class FailingDevice : public testing::TestWithParam<Fault> {};

TEST_P(FailingDevice, IsNamedAndDroppedAndTheRestResumeFromTheLastGoodState) {
    Simulation simulation(machine(), tunnel(), teamOf({pocl(), pocl(1)}, {0.5, 0.5}));
    stepTo(simulation, 100);
    std::this_thread::sleep_for(std::chrono::milliseconds(600));  // until a copy of the flow is due
    stepTo(simulation, 101);
    const ScopedFault fault(GetParam(), pocl(1));
    stepTo(simulation, 300);
    const std::vector<Notice> notices = simulation.takeNotices();
    ASSERT_EQ(notices.size(), 1);
    EXPECT_EQ(notices[0].droppedDevice, pocl(1));
    EXPECT_THAT(notices[0].text, AllOf(HasSubstr(machine().device(pocl(1)).name), HasSubstr("from step 101")));
    expectSameAsOneDevice(simulation);
}

INSTANTIATE_TEST_SUITE_P(ByErrorOrSilence, FailingDevice, testing::Values(Fault::launchFails, Fault::launchHangs));

TEST(Failure, OfTheLastDeviceIsThrownAndGivesNoReport) {
    Simulation simulation(machine(), tunnel(), teamOf({pocl()}));
    stepTo(simulation, 10);
    const ScopedFault fault(Fault::launchFails, pocl());
    EXPECT_THAT([&] { stepTo(simulation, 20); }, ThrowsMessage<Error>(HasSubstr("Choose another device")));
    EXPECT_THROW(reportOf(simulation), Error);
}

TEST(Failure, ToAllocateOnANewDeviceLeavesTheFlowWhereItWas) {
    Simulation simulation(machine(), tunnel(), teamOf({pocl()}));
    stepTo(simulation, 100);
    const ScopedFault fault(Fault::allocationFails, rusticl());
    changeTeam(simulation, {.members = {{1, rusticl()}}});
    EXPECT_EQ(simulation.step(), 100);
    EXPECT_THAT(simulation.takeNotices().at(0).text, HasSubstr("out of memory"));
    stepTo(simulation, 200);
    expectSameAsOneDevice(simulation);
}

TEST(Failure, ToBuildOnOneDeviceDoesNotStopTheOthers) {
    const ScopedFault fault(Fault::buildFails, pocl(1));
    Machine fresh(machine().devices());
    Simulation simulation(fresh, tunnel(), teamOf({pocl(), pocl(1)}));
    stepTo(simulation, 50);
    EXPECT_THAT(simulation.takeNotices().at(0).text, HasSubstr("could not build the kernels"));
    expectSameAsOneDevice(simulation);
}

TEST(Memory, AGridThatCannotFitIsRefusedWithOneThatDoes) {
    std::vector<Device> devices{machine().device(pocl())};
    devices[0].index = 0;
    for (const auto& [total, largest, cause] : {std::tuple(64, 64, "GiB on"), std::tuple(1024, 8, "in one buffer")}) {
        devices[0].memoryBytes = std::uint64_t{1} * total << 20;
        devices[0].largestBufferBytes = std::uint64_t{1} * largest << 20;
        Machine small(devices);
        std::string message;
        try {
            const Simulation refused(small, box({100'000, 32}), {});
        } catch (const InputError& error) {
            message = error.what();
        }
        ASSERT_THAT(message, AllOf(HasSubstr(cause), HasSubstr("would fit")));
        Grid offered;
        char times = 0;
        std::istringstream(message.substr(message.find("cells (") + 7)) >> offered.nx >> times >> offered.ny;
        Simulation fits(small, box(offered), {});
        stepTo(fits, 8);
        EXPECT_EQ(reportOf(fits).steps, 8);
    }
}

TEST(Precision, ADeviceWithoutFp64IsRefusedWithTheReason) {
    ASSERT_FALSE(machine().device(rusticl()).hasFp64);
    Scene scene = tunnel();
    scene.method.precision = Precision::fp64;
    EXPECT_THAT(
        [&] {
            Simulation(machine(), scene, teamOf({pocl(), rusticl()}));
        },
        ThrowsMessage<InputError>(HasSubstr("no FP64")));
}

TEST(Health, ANanOrAWildDensityEndsTheRun) {
    for (const float excess : {std::numeric_limits<float>::quiet_NaN(), 9.F}) {
        Simulation simulation(machine(), tunnel(), teamOf({pocl()}));
        stepTo(simulation, 10);
        FlowField cell({{5, 6}, {5, 6}});
        cell.at({5, 5, 0}) = CellFlow::fluid({0, 0, 0}, excess);
        simulation.solver().writeFlow(cell);
        EXPECT_THROW(reportOf(simulation), Diverged);
        simulation.restart();
        stepTo(simulation, 40);
        expectSameAsOneDevice(simulation);
    }
}

}  // namespace
}  // namespace flumen
