#pragma once
#include <array>
#include <glm/geometric.hpp>

#include "setup/rates.hpp"

/// The serial solver's lattice and collision.
namespace flumen::serial {

constexpr int directions = 9;
constexpr std::array<glm::ivec2, directions> c{
    {{0, 0}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};
constexpr std::array<double, directions> w{4. / 9, 1. / 9, 1. / 9, 1. / 9, 1. / 9, 1. / 36, 1. / 36, 1. / 36, 1. / 36};
using Populations = std::array<double, directions>;

inline double project(int i, glm::dvec2 vector) { return glm::dot(glm::dvec2(c[i]), vector); }

inline double equilibrium(int i, double density, glm::dvec2 u) {
    const double cu = project(i, u);
    return w[i] * (density + 3 * cu + 4.5 * cu * cu - 1.5 * glm::dot(u, u));
}

struct Moments {
    double density = 0;
    glm::dvec2 momentum{};
};

inline Moments momentsOf(const Populations& f) {
    Moments sum;
    for (int i = 0; i < directions; ++i) {
        sum.density += f[i];
        sum.momentum += f[i] * glm::dvec2(c[i]);
    }
    return sum;
}

class Collider {
public:
    explicit Collider(const Plan& plan) : m_plan(plan), m_rates(ratesOf(plan)) {}

    void collide(Populations& f) const;
    /// The derivative along `axis` of the velocity along it, from the stress in `f`.
    [[nodiscard]] double stretching(const Populations& f, int axis) const;
    [[nodiscard]] bool isUnresolved(const Populations& f) const;

private:
    [[nodiscard]] Rates ratesUnder(const Populations& departure) const;
    void relaxMoments(Populations& f, const Populations& departure) const;

    const Plan& m_plan;
    Rates m_rates;
};

}  // namespace flumen::serial
