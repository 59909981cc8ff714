#include <gmock/gmock.h>
#include <cstring>
#include <random>
#include "importing/airfoil_file.hpp"
#include "output/checkpoint.hpp"
#include "scene/scene_reader.hpp"
#include "scene/scene_writer.hpp"
#include "setup/geometry.hpp"
#include "support/meshes.hpp"
#include "support/scratch_folder.hpp"

namespace flumen {
namespace {

using namespace lab;

/// Each reader of ours takes a spoiled file or refuses it with an InputError, and does nothing else. scripts/fuzz runs
/// these under sanitizers, with many seeds.
class Mutations : public testing::Test {
protected:
    static constexpr std::string_view fixtures = FLUMEN_SOURCES "/tests/fixtures/format-1";

    std::string spoiled(std::string bytes) {
        static const std::vector<std::string> tokens{"\n",
                                                     "\n\n",
                                                     ",",
                                                     ";",
                                                     " ",
                                                     "-",
                                                     "0",
                                                     "1",
                                                     ".",
                                                     "e9",
                                                     "e-30",
                                                     "e300",
                                                     "e-320",
                                                     "nan",
                                                     "999 999\n",
                                                     "[",
                                                     "]",
                                                     "\"",
                                                     "...",
                                                     "x\n",
                                                     "\xff\xff\xff\x7f",
                                                     std::string(4, '\0')};
        for (std::size_t edits = 1 + below(3); edits > 0; --edits) {
            const std::size_t at = below(bytes.size() + 1);
            const std::size_t kind = below(8);
            const std::string token = kind == 0   ? std::string(1, static_cast<char>(below(256)))
                                      : kind == 1 ? bytes.substr(below(bytes.size() + 1), below(200))
                                                  : tokens[below(tokens.size())];
            bytes.replace(at,
                          kind == 2  ? below(bytes.size() + 1)
                          : kind < 5 ? token.size()
                                     : 0,
                          kind == 2 ? "" : token);
        }
        return bytes;
    }

    void feed(const std::vector<std::string>& samples, int count, const std::function<void(const std::string&)>& read) {
        int refused = 0;
        for (int i = 0; i < count; ++i) {
            const std::string bytes = spoiled(samples[i % samples.size()]);
            try {
                read(bytes);
            } catch (const InputError&) {
                ++refused;
            } catch (const std::exception& error) {
                FAIL() << error.what() << " for " << testing::PrintToString(bytes);
            }
        }
        EXPECT_GT(refused, 0);
    }

    static void layOut(const Scene& scene) {
        if (scene.grid.cells() > 100'000) return;
        const Plan plan = makePlan(scene);
        EXPECT_EQ(Geometry(plan, scene.bodies).mask().box(), scene.grid.box());
    }

    std::size_t below(std::size_t end) { return random() % end; }

    std::mt19937 random{
        static_cast<unsigned>(GTEST_FLAG_GET(shuffle) ? testing::UnitTest::GetInstance()->random_seed() : 1)};
    const std::string sceneText = contentOf(std::string(fixtures) + ".toml");
};

TEST_F(Mutations, OfAirfoils) {
    const std::vector<glm::dvec2> ellipse = ellipsePoints();
    const std::vector upper(ellipse.rend() - 21, ellipse.rend());
    feed({"Selig\n" + rowsOf(ellipse), "21 21\n\n" + rowsOf(upper) + "\n" + rowsOf(std::span(ellipse).subspan(20)),
          rowsOf(upper, "{0:.3f};{1:.3f};-0.1{0:.0f}\n"), "1 0\n0.5 0.1\n0 0\n1 0\n"},
         2000, [](const std::string& bytes) {
             const auto facts = std::get<AirfoilFacts>(parseAirfoil(bytes, "wing").facts);
             EXPECT_TRUE(facts.chord > 0 && std::isfinite(facts.area + facts.thickness)) << bytes;
         });
}

TEST_F(Mutations, OfScenes) {
    feed({sceneText}, 1500, [](const std::string& bytes) {
        const Scene scene = parseScene(bytes, "/absent/scene");
        layOut(scene);
        EXPECT_EQ(parseScene(writeScene(scene), "again").bodies.size(), scene.bodies.size());
    });
}

TEST_F(Mutations, OfEmbeddedShapesBehindTheirChecksum) {
    Scene scene = parseScene(sceneText, "scene");
    feed({decompressed(fromBase64(packed(*modelOf(boxCorners({0, 0, 0}, {1, 2, 3})))), mebibyte).value()}, 1500,
         [&](const std::string& bytes) {
             const std::optional<Model> model = unpacked(toBase64(compressed(bytes)));
             if (!model) throw InputError("damaged");
             scene.bodies = {
                 {.shape = Import{
                      std::make_shared<const Model>(*model), {scene.size().value / 2.0}, {0.3}, {20, 30}, 10, 0.5}}};
             layOut(scene);
         });
}

TEST_F(Mutations, OfCheckpoints) {
    const ScratchFolder folder;
    const std::string whole = contentOf(std::string(fixtures) + ".checkpoint");
    const auto read = [&](const std::string& bytes) {
        const std::string path = folder.path() / "a.checkpoint";
        std::ofstream(path, std::ios::binary) << bytes;
        const Checkpoint checkpoint(path);
        checkpoint.verify();
        return checkpoint.step();
    };
    feed({whole}, 300, [&](const std::string& bytes) { EXPECT_EQ(read(bytes), 501); });

    // Behind the checksums of its first two records, too.
    for (std::size_t at = whole.find('\n') + 1, record = 0; record < 2; ++record) {
        std::uint64_t length = 0;
        std::memcpy(&length, &whole[at], sizeof length);
        feed({decompressed(whole.substr(at + sizeof length, length), mebibyte).value()}, 300,
             [&](const std::string& bytes) {
                 const std::string frame = compressed(bytes);
                 EXPECT_GE(read(std::string(whole).replace(at, sizeof length + length,
                                                           std::string(bytesOf(std::array{frame.size()})) + frame)),
                           0);
             });
        at += sizeof length + length;
    }
}

}  // namespace

}  // namespace flumen
