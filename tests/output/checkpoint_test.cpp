#include "output/checkpoint.hpp"
#include "scene/catalogue.hpp"
#include "scene/scene_writer.hpp"
#include "support/lab.hpp"
#include "support/refusal.hpp"
#include "support/scratch_folder.hpp"

namespace flumen {
namespace {

using namespace lab;
using testing::HasSubstr;

class Checkpoints : public testing::Test {
protected:
    std::shared_ptr<const Checkpoint> savedAt(const Scene& scene, int step) {
        Simulation simulation(machine(), scene, teamOf({pocl(), pocl()}, {0.3, 0.7}));
        stepTo(simulation, step);
        simulation.guarded(
            [&] { writeCheckpoint(path, simulation.sceneToResume(scene), FlowToSave::of(simulation.solver())); });
        return std::make_shared<const Checkpoint>(path);
    }
    void expectAStraightRun(const Scene& scene, int stop, int end) {
        EXPECT_EQ(checksumAfter(resumedWith(savedAt(scene, stop), {}),
                                teamOf({pocl(1), pocl(), pocl()}, {0.5, 0.25, 0.25}), end),
                  checksumAfter(scene, teamOf({pocl()}), end));
    }

    ScratchFolder folder;
    std::string path = folder.path() / "flow.checkpoint";
};

TEST_F(Checkpoints, ARunThatIsResumedOnAnotherSplitEndsAsAStraightOne) {
    expectAStraightRun(tunnel(), 501, 1000);
    Scene scene = tunnel();
    scene.method.precision = Precision::fp16;
    expectAStraightRun(scene, 504, 1000);
}

TEST_F(Checkpoints, AClosedBoxGoesOnKeepingTheSameMass) {
    Scene scene = box({48, 21}, sideMixes()[1]);
    scene.bodies = {{.shape = Ball{{{20.3, 10.1, 0}}, {4.4}}}};
    expectAStraightRun(scene, 501, 2 * MassKeeper::interval + 10);
}

TEST_F(Checkpoints, SoDoesOneIn3d) { expectAStraightRun(tunnel({24, 11, 9}), 21, 40); }

TEST_F(Checkpoints, AnotherSceneIsRefusedUnlessTheFlowFitsIt) {
    const auto checkpoint = savedAt(tunnel(), 100);
    EXPECT_THAT(resumed(checkpoint, tunnel()).warnings, testing::IsEmpty());
    EXPECT_THAT(refusalOf([&] { resumed(checkpoint, tunnel({96, 40})); }), HasSubstr("saved with 96 x 32 cells"));
    EXPECT_THAT(refusalOf([&] { resumed(checkpoint, box({96, 32})); }), HasSubstr("a left side of the type \"inlet\""));
    EXPECT_THAT(refusalOf([&] { resumedWith(checkpoint, {"solver.precision=fp64"}); }),
                HasSubstr("the precision fp32"));

    const Scene emptied = resumedWith(checkpoint, {"body=[]"});
    EXPECT_THAT(emptied.warnings, testing::ElementsAre(HasSubstr("other bodies")));
    const FlowField flow = flowAfter(emptied, teamOf({pocl()}), 100);
    EXPECT_TRUE(flow.at({48, 17, 0}).isFluid());
    EXPECT_EQ(flow.at({10, 10, 0}), flowAfter(tunnel(), teamOf({pocl()}), 100).at({10, 10, 0}));
}

TEST_F(Checkpoints, OneThatIsDamagedCutOrNewerIsRefused) {
    savedAt(tunnel(), 8);
    const std::string whole = contentOf(path);
    const auto refusal = [&](const std::string& bytes) {
        return refusalOf([&] { Checkpoint(folder.write("bad", bytes)).verify(); });
    };
    EXPECT_THAT(refusal(whole.substr(0, whole.size() - 1)), HasSubstr("bad is damaged"));
    EXPECT_THAT(refusal(std::string(whole).replace(whole.size() / 2, 4, "oops")), HasSubstr("bad is damaged"));
    EXPECT_THAT(refusal(std::string(whole).replace(whole.find('1'), 1, "99")), HasSubstr("Update Flumen"));
    EXPECT_THAT(refusal(""), HasSubstr("bad is empty"));
}

/// The fixtures are never made again: they stand for files that users have saved.
TEST(FormatOne, ASceneAndACheckpointOfItOpenWholeAndAgree) {
    const Scene scene = loadScene(FLUMEN_SOURCES "/tests/fixtures/format-1.toml");
    const Scene saved = loadSceneOrCheckpoint(FLUMEN_SOURCES "/tests/fixtures/format-1.checkpoint");
    EXPECT_EQ(scene.title, "Format 1");
    EXPECT_EQ(scene.bodies.size(), 8);
    EXPECT_EQ(saved.bodies.back(), scene.bodies.back());
    EXPECT_EQ(saved.probes, scene.probes);

    Simulation simulation(machine(), saved, teamOf({pocl()}));
    const Report report = reportOf(simulation);
    EXPECT_EQ(report.steps, 501);
    EXPECT_EQ(report.survey.fluidCells, 696);
    EXPECT_NEAR(report.seen.probes.at(0).value().velocity.value.x, 1.0021039, 1e-6);
    EXPECT_LT(largestDifference(flowAfter(saved, teamOf({pocl()}), 1000), flowAfter(scene, teamOf({pocl()}), 1000)),
              1e-5);
}

}  // namespace

}  // namespace flumen
