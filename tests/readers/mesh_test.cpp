#include <gmock/gmock.h>
#include <rapidcheck.h>
#include "support/generators.hpp"
#include "support/meshes.hpp"
#include "support/refusal.hpp"
#include "support/scratch_folder.hpp"

namespace flumen {
namespace {

using namespace lab;
using testing::HasSubstr;

const Corners brick = boxCorners({0, 0, 0}, {1, 2, 3});

MeshFacts factsOf(const Corners& corners) { return std::get<MeshFacts>(repairedMesh(corners, {}).facts); }

Corners joined(Corners one, const Corners& other) {
    one.insert(one.end(), other.begin(), other.end());
    return one;
}

std::string textStl(const Corners& corners) {
    std::string text = "solid brick\n";
    for (std::size_t i = 0; i < corners.size(); ++i)
        text += fmt::format("{}vertex {} {} {}\n{}", i % 3 == 0 ? "facet normal 0 0 0\nouter loop\n" : "", corners[i].x,
                            corners[i].y, corners[i].z, i % 3 == 2 ? "endloop\nendfacet\n" : "");
    return text + "endsolid brick\n";
}

TEST(Meshes, KeepTheirVolumeWhateverIsWoundWronglyOrMissing) {
    EXPECT_TRUE(rc::check([] {
        Corners corners = brick;
        for (std::size_t i = 0; i < corners.size(); i += 3) {
            if (anyInt(0, 1) == 0) std::swap(corners[i], corners[i + 1]);
        }
        const auto missing = corners.begin() + std::ptrdiff_t{3} * anyInt(0, 11);
        corners.erase(missing, missing + 3);
        RC_ASSERT(std::abs(factsOf(corners).volume - 6) < 1e-6);
        RC_ASSERT(factsOf(corners).openEdges == 3U);
    }));
}

TEST(Meshes, AHollowIsTakenOffAndAPartInsideOutIsNot) {
    Corners inner = boxCorners({0.25, 0.5, 1}, {0.75, 1.5, 2});
    Corners beside = boxCorners({5, 0, 0}, {6, 1, 1});
    std::ranges::reverse(inner);
    std::ranges::reverse(beside);
    EXPECT_NEAR(factsOf(joined(brick, inner)).volume, 5.5, 1e-6);
    EXPECT_NEAR(factsOf(joined(brick, beside)).volume, 7, 1e-6);
}

TEST(Meshes, ACrackIsNoHoleAndACupIsASheet) {
    // A vertex in the middle of an edge, which the triangle beyond that edge lacks.
    Corners cracked = joined(brick, {brick[0], (brick[0] + brick[1]) / 2.F, brick[2]});
    cracked[0] = (brick[0] + brick[1]) / 2.F;
    EXPECT_EQ(factsOf(cracked).openEdges, 0);
    EXPECT_NEAR(factsOf(cracked).volume, 6, 1e-6);

    Corners cup = sphereCorners(16);
    cup.resize(cup.size() / 2);
    EXPECT_THAT(repairedMesh(cup, {}).warnings, testing::ElementsAre(HasSubstr("thin sheet")));
    EXPECT_EQ(factsOf(cup).volume, 0);
}

TEST(MeshFiles, AsExportersWriteThemGiveTheSameVolume) {
    const ScratchFolder folder;
    const std::string binary = binaryStl(brick);
    std::string upperCase = textStl(brick);
    std::ranges::transform(upperCase, upperCase.begin(), toupper);
    const std::string vertices =
        "v 0 0 0\r\nv 1 0 0\r\nv 1 2 0\r\nv 0 2 0\r\nv 0 0 3\r\nv 1 0 3\r\nv 1 2 3\r\nv 0 2 3\r\n";
    const std::string quads =
        vertices + "f 1 4 3 2\r\nf 5 6 7 8\r\nf 1 2 6 5\r\nf 2 3 7 6\r\ng other\r\nf 3 4 8 7\r\nf -5 -8 -4 -1";
    for (const auto& [name, bytes] : std::vector<std::pair<std::string, std::string>>{
             {"Pièce à côté.STL", binary},
             {"solid.stl", "solid" + binary.substr(5) + "\n"},
             {"uncounted.stl", std::string(binary).replace(80, 1, 1, '\0')},
             {"text.stl", "\xef\xbb\xbf\r\n" + textStl(brick)},
             {"upper.stl", upperCase},
             {"mixed.stl", textStl(brick).replace(textStl(brick).rfind("endsolid"), 8, "ENDSOLID")},
             {"quads.OBJ", "\ufeff" + quads},
             {"more.obj", fmt::format("mtllib absent.mtl\nusemtl steel\n{}\nl 1 7", quads)}}) {
        const auto facts = std::get<MeshFacts>(readShapeFile(folder.write(name, bytes)).facts);
        EXPECT_EQ(facts.triangles, 12) << name;
        EXPECT_NEAR(facts.volume, 6, 1e-6) << name;
    }
}

/// Case 24 of the stress cases.
TEST(MeshFiles, EmptyCutOrHugeOnesAreRefusedWithTheirNameAndTheReason) {
    const ScratchFolder folder;
    const auto refusal = [&](const std::string& name, const std::string& bytes, std::size_t size = 0) {
        const std::string path = folder.write(name, bytes);
        if (size > 0) std::filesystem::resize_file(path, size);
        return refusalOf([&] { readShapeFile(path); });
    };
    Corners infinite = brick;
    infinite[7].y = std::numeric_limits<float>::infinity();
    EXPECT_THAT(refusal("a.stl", ""), HasSubstr("a.stl is empty"));
    EXPECT_THAT(refusal("a.stl", binaryStl(brick).substr(0, 400)), HasSubstr("holds 6 triangles of 12"));
    EXPECT_THAT(refusal("a.stl", textStl(brick).substr(0, 400)), HasSubstr("cut off"));
    EXPECT_THAT(refusal("a.stl", binaryStl(infinite)), HasSubstr("triangle 3 is not a finite number"));
    EXPECT_THAT(refusal("a.stl", std::string(80, ' ') + std::string("\0\0\0\x04", 4), std::size_t{4} << 30),
                HasSubstr("the limit is 20000000"));
    EXPECT_THAT(refusal("a.obj", std::string(2000, '#'), std::size_t{4} << 30), HasSubstr("larger than"));
    EXPECT_THAT(refusal("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n"), HasSubstr("a.obj"));
    EXPECT_THAT(refusal("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\n"), HasSubstr("no triangles"));
    EXPECT_THAT(refusal("a.step", "ISO-10303-21;"), HasSubstr("Export it as one of these: .stl"));
}

TEST(MeshFiles, ReadingTellsOfItsProgressAndCanBeCancelledAtAnyTime) {
    const ScratchFolder folder;
    const std::string path = folder.write("ball.stl", binaryStl(sphereCorners(20)));
    std::vector<double> heard;
    readShapeFile(path, Progress([&](double done) { heard.push_back(done); }));
    ASSERT_GE(heard.size(), 3);
    EXPECT_TRUE(std::ranges::is_sorted(heard));
    for (const double limit : heard)
        EXPECT_THROW(readShapeFile(path, Progress([limit](double done) {
                                       if (done >= limit) throw std::range_error("cancelled");
                                   })),
                     std::range_error);
}

}  // namespace

}  // namespace flumen
