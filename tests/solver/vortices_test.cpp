#include <glm/geometric.hpp>

#include "support/lab.hpp"

namespace flumen {
namespace {

using namespace lab;

/// Sorted, without the quads that fill a patch's last row.
std::vector<std::array<float, 4>> verticesOf(const VortexMesh& mesh) {
    std::vector<std::array<float, 4>> vertices;
    for (const Patch& patch : mesh.vertices.value().patches) {
        std::copy_n(static_cast<const std::array<float, 4>*>(patch.texels.get()),
                    patch.rows.size() * mesh.vertices->width, std::back_inserter(vertices));
    }
    std::erase(vertices, std::array<float, 4>{});
    std::ranges::sort(vertices);
    return vertices;
}

/// A vortex along x, whose swirl falls off like a Gaussian.
Scene vortexTube() {
    Scene scene = box({24, 16, 8}, sideMixesIn3d()[2]);
    const std::string swirl = "0.01*exp(-((y-8)^2+(z-4)^2)/64)";
    scene.initialVelocity = {Formula{"0"}, Formula{"-(z-4)*" + swirl}, Formula{"(y-8)*" + swirl}};
    return scene;
}

TEST(Vortices, LieWhereQHasItsLevelAndCarryTheSpeed) {
    const Scene scene = vortexTube();
    Solver solver(machine(), scene, oneSlab(scene, {}));
    // With swirl w(r), Q = w (w + r w').
    constexpr double radius = 2.3;
    const double swirl = 0.01 * std::exp(-radius * radius / 64);
    const auto level = static_cast<float>(swirl * swirl * (1 - 2 * radius * radius / 64));
    const auto vertices = verticesOf(solver.vortices({scene.grid.box()}, level, 10'000));
    EXPECT_GT(vertices.size(), 4 * 300);
    for (const std::array<float, 4>& vertex : vertices) {
        const glm::dvec2 place = glm::dvec2(glm::ivec2(vertex[1], vertex[2]) / 256) / 65535.0 * glm::dvec2(16, 8);
        ASSERT_NEAR(glm::distance(place, {8, 4}), radius, 0.35);  // differences over two cells draw it in
        ASSERT_NEAR(vertex[3], swirl * radius, 0.3 * swirl * radius);
    }
    EXPECT_FALSE(solver.vortices({scene.grid.box()}, level, 100).vertices);
}

TEST(Vortices, HaveNoSeamsAtCuts) {
    const Scene scene = box({24, 16, 8}, sideMixesIn3d()[2]);
    Solver whole(machine(), scene, oneSlab(scene, {}));
    Solver split(machine(), scene, {.slabs = {{0, pocl(), {0, 9}}, {1, pocl(1), {9, 10}}, {2, pocl(), {10, 24}}}});
    for (const int stride : {1, 2}) {
        const auto expected = verticesOf(whole.vortices({scene.grid.box(), stride}, 1e-5F, 10'000));
        EXPECT_GT(expected.size(), 100);
        EXPECT_TRUE(verticesOf(split.vortices({scene.grid.box(), stride}, 1e-5F, 10'000)) == expected) << stride;
    }
}

}  // namespace
}  // namespace flumen
