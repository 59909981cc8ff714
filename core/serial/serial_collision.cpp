#include "serial/serial_collision.hpp"

#include <cmath>
#include <numeric>

namespace flumen::serial {
namespace {

/// The Hermite polynomials beyond density and momentum, at each velocity. They are orthogonal under the weights.
enum Moment { trace, normal, shear, xxy, xyy, xxyy, momentCount };
constexpr std::array<Populations, momentCount> basis = [] {
    std::array<Populations, momentCount> all{};
    for (int i = 0; i < directions; ++i) {
        const double xx = c[i].x * c[i].x - 1.0 / 3;
        const double yy = c[i].y * c[i].y - 1.0 / 3;
        const std::array<double, momentCount> values{xx + yy,     xx - yy,     1.0 * c[i].x * c[i].y,
                                                     xx * c[i].y, yy * c[i].x, xx * yy};
        for (int moment = 0; moment < momentCount; ++moment) all[moment][i] = values[moment];
    }
    return all;
}();
constexpr std::array<double, momentCount> norms{4. / 9, 4. / 9, 1. / 9, 2. / 27, 2. / 27, 4. / 81};

double momentOf(const Populations& f, int moment) {
    return std::inner_product(f.begin(), f.end(), basis[moment].begin(), 0.0);
}

Populations departureOf(const Populations& f, const Moments& sum) {
    Populations departure{};
    for (int i = 0; i < directions; ++i) departure[i] = f[i] - equilibrium(i, sum.density, sum.momentum);
    return departure;
}

}  // namespace

Rates Collider::ratesUnder(const Populations& departure) const {
    if (!m_plan.method.isStabilised()) return m_rates;
    // The strain rate is 3/2 of the stress over the relaxation time, which itself follows from the strain rate.
    const double stress =
        std::sqrt(std::pow(momentOf(departure, normal), 2) + 4 * std::pow(momentOf(departure, shear), 2));
    const double time = (1 + std::sqrt(1 + 72 * std::pow(m_plan.method.smagorinsky, 2) * stress)) / 4;
    const double rate = std::min(m_rates.shear, 1 / time);
    switch (m_plan.ties()) {
        case Collision::bgk:
            return {rate, rate, rate, rate};
        case Collision::trt:
            return {rate, rate, m_rates.odd, rate};
        case Collision::mrt:
            return {rate, m_rates.bulk, m_rates.odd, m_rates.even};
        default:
            return {rate, rate, m_rates.odd, m_rates.even};
    }
}

bool Collider::isUnresolved(const Populations& f) const {
    return ratesUnder(departureOf(f, momentsOf(f))).shear < m_rates.shear;
}

double Collider::stretching(const Populations& f, int axis) const {
    const Populations departure = departureOf(f, momentsOf(f));
    double stress = 0;
    for (int i = 0; i < directions; ++i) stress += c[i][axis] * c[i][axis] * departure[i];
    return -1.5 * ratesUnder(departure).shear * stress;
}

void Collider::relaxMoments(Populations& f, const Populations& departure) const {
    const Rates rates = ratesUnder(departure);
    if (m_plan.method.collision == Collision::bgk) {
        for (int i = 0; i < directions; ++i) f[i] -= rates.shear * departure[i];
        return;
    }
    const std::array<double, momentCount> rateOf{rates.bulk, rates.shear, rates.shear,
                                                 rates.odd,  rates.odd,   rates.even};
    for (int moment = 0; moment < momentCount; ++moment) {
        const double change = rateOf[moment] * momentOf(departure, moment) / norms[moment];
        for (int i = 0; i < directions; ++i) f[i] -= w[i] * basis[moment][i] * change;
    }
}

void Collider::collide(Populations& f) const {
    Moments sum = momentsOf(f);
    sum.momentum += m_plan.force / 2.0;
    const auto pushForHalfAStep = [&] {
        if (m_plan.force == glm::dvec2(0)) return;
        for (int i = 0; i < directions; ++i) {
            const double push = project(i, m_plan.force);
            f[i] +=
                w[i] / 2 * (3 * (push - glm::dot(sum.momentum, m_plan.force)) + 9 * project(i, sum.momentum) * push);
        }
    };
    pushForHalfAStep();
    const Populations departure = departureOf(f, sum);
    relaxMoments(f, departure);
    pushForHalfAStep();

    const double overLimit = glm::dot(sum.momentum, sum.momentum) - std::pow(m_plan.speedLimit(), 2);
    if (!m_plan.method.isStabilised() || overLimit <= 0) return;
    for (int i = 0; i < directions; ++i) f[i] -= 3 * w[i] * std::min(2 * overLimit, 0.25) * project(i, sum.momentum);
}

}  // namespace flumen::serial
