#pragma once
#include <algorithm>
#include <array>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

/// The serial solver's own lattices.
namespace flumen::serial {

struct D2Q9 {
    static constexpr int dimensions = 2;
    static constexpr int directions = 9;
    static constexpr std::array<glm::ivec3, directions> c{
        {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}, {1, 1, 0}, {-1, 1, 0}, {-1, -1, 0}, {1, -1, 0}}};
    static constexpr double weightOf(int i) { return i == 0 ? 4. / 9 : i < 5 ? 1. / 9 : 1. / 36; }
};

struct D3Q19 {
    static constexpr int dimensions = 3;
    static constexpr int directions = 19;
    static constexpr std::array<glm::ivec3, directions> c{{{0, 0, 0},
                                                           {1, 0, 0},
                                                           {-1, 0, 0},
                                                           {0, 1, 0},
                                                           {0, -1, 0},
                                                           {0, 0, 1},
                                                           {0, 0, -1},
                                                           {1, 1, 0},
                                                           {-1, -1, 0},
                                                           {1, -1, 0},
                                                           {-1, 1, 0},
                                                           {1, 0, 1},
                                                           {-1, 0, -1},
                                                           {1, 0, -1},
                                                           {-1, 0, 1},
                                                           {0, 1, 1},
                                                           {0, -1, -1},
                                                           {0, 1, -1},
                                                           {0, -1, 1}}};
    static constexpr double weightOf(int i) { return i == 0 ? 1. / 3 : i < 7 ? 1. / 18 : 1. / 36; }
};

struct Moments {
    double density = 0;
    glm::dvec3 momentum{};
};

template <class Set>
struct Lattice : Set {
    using Set::c;
    using Set::directions;
    using Populations = std::array<double, directions>;

    static int indexOf(glm::ivec3 velocity) { return static_cast<int>(std::ranges::find(c, velocity) - c.begin()); }
    static double project(int i, glm::dvec3 vector) { return glm::dot(glm::dvec3(c[i]), vector); }

    static Populations equilibrium(double density, glm::dvec3 u) {
        Populations f{};
        for (int i = 0; i < directions; ++i) {
            const double cu = project(i, u);
            f[i] = Set::weightOf(i) * (density + 3 * cu + 4.5 * cu * cu - 1.5 * glm::dot(u, u));
        }
        if constexpr (Set::dimensions == 3) {
            // That polynomial leaves each pair of axes' fourth moment short, by a sixth of the third axis's u^2.
            for (int i = 0; i < directions; ++i) {
                const glm::dvec3 isStill = 1 - c[i] * c[i];
                f[i] += (i == 0 ? 1 : i < 7 ? -0.5 : 0.25) * glm::dot(isStill, u * u) / 6;
            }
        }
        return f;
    }

    static Moments momentsOf(const Populations& f) {
        Moments sum;
        for (int i = 0; i < directions; ++i) {
            sum.density += f[i];
            sum.momentum += f[i] * glm::dvec3(c[i]);
        }
        return sum;
    }
};

}  // namespace flumen::serial
