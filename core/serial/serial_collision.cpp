#include "serial/serial_collision.hpp"

#include <cmath>
#include <numeric>

namespace flumen::serial {
namespace {

template <class Populations>
double momentOf(const Populations& f, const Populations& polynomial) {
    return std::inner_product(f.begin(), f.end(), polynomial.begin(), 0.0);
}

}  // namespace

/// The modes come from the powers of the velocity, lowest first, with the trace ahead of the rest of the stress.
template <class Set>
Collider<Set>::Collider(const Plan& plan) : m_plan(plan), m_rates(ratesOf(plan)) {
    const std::array<double Rates::*, 5> rateOfOrder{nullptr, nullptr, &Rates::shear, &Rates::odd, &Rates::even};
    const auto valuesOf = [](auto polynomial) {
        Populations values{};
        std::ranges::transform(Set::c, values.begin(), polynomial);
        return values;
    };
    for (int order = 0; order < std::ssize(rateOfOrder); ++order) {
        if (order == 2) addMode(valuesOf([](glm::dvec3 v) { return glm::dot(v, v); }), &Rates::bulk);
        Grid{3, 3, 3}.box().forEach([&](glm::ivec3 powers) {
            const auto monomial = [&](glm::dvec3 v) {
                return std::pow(v.x, powers.x) * std::pow(v.y, powers.y) * std::pow(v.z, powers.z);
            };
            if (powers.x + powers.y + powers.z == order) addMode(valuesOf(monomial), rateOfOrder[order]);
        });
    }
    std::erase_if(m_modes, [](const Mode& mode) { return mode.rate == nullptr; });
}

/// Gram and Schmidt. A polynomial that the lattice cannot tell from earlier ones is left out.
template <class Set>
void Collider<Set>::addMode(Populations values, double Rates::*rate) {
    const auto overlapWith = [&](const Populations& other) {
        double sum = 0;
        for (int i = 0; i < Set::directions; ++i) sum += Set::weightOf(i) * values[i] * other[i];
        return sum;
    };
    for (const Mode& earlier : m_modes) {
        const double overlap = overlapWith(earlier.values);
        for (int i = 0; i < Set::directions; ++i) values[i] -= overlap * earlier.values[i];
    }
    const double norm = std::sqrt(overlapWith(values));
    if (norm < 1e-9) return;
    for (double& value : values) value /= norm;
    m_modes.push_back({values, rate});
}

template <class Set>
auto Collider<Set>::departureOf(const Populations& f, const Moments& sum) const -> Populations {
    Populations departure = this->equilibrium(sum.density, sum.momentum);
    for (int i = 0; i < Set::directions; ++i) departure[i] = f[i] - departure[i];
    return departure;
}

template <class Set>
Rates Collider<Set>::ratesUnder(const Populations& departure) const {
    if (!m_plan.method.isStabilised()) return m_rates;
    // The strain rate is 3/2 of the stress over the relaxation time, which itself follows from the strain rate.
    double squares = 0;
    for (const Mode& mode : m_modes)
        squares += mode.rate == &Rates::shear ? std::pow(momentOf(departure, mode.values), 2) : 0;
    const double stress = 2 * std::sqrt(squares) / 3;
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

template <class Set>
bool Collider<Set>::isUnresolved(const Populations& f) const {
    return ratesUnder(departureOf(f, this->momentsOf(f))).shear < m_rates.shear;
}

template <class Set>
double Collider<Set>::stretching(const Populations& f, int axis) const {
    const Populations departure = departureOf(f, this->momentsOf(f));
    double stress = 0;
    for (int i = 0; i < Set::directions; ++i) stress += Set::c[i][axis] * Set::c[i][axis] * departure[i];
    return -1.5 * ratesUnder(departure).shear * stress;
}

template <class Set>
void Collider<Set>::relaxMoments(Populations& f, const Populations& departure) const {
    const Rates rates = ratesUnder(departure);
    if (m_plan.method.collision == Collision::bgk) {
        for (int i = 0; i < Set::directions; ++i) f[i] -= rates.shear * departure[i];
        return;
    }
    for (const Mode& mode : m_modes) {
        const double change = rates.*mode.rate * momentOf(departure, mode.values);
        for (int i = 0; i < Set::directions; ++i) f[i] -= Set::weightOf(i) * mode.values[i] * change;
    }
}

template <class Set>
void Collider<Set>::collide(Populations& f) const {
    Moments sum = this->momentsOf(f);
    sum.momentum += m_plan.force / 2.0;
    // A force moves the populations as it moves their equilibrium.
    const auto pushForHalfAStep = [&] {
        if (m_plan.force == glm::dvec3(0)) return;
        const Populations ahead = this->equilibrium(0, sum.momentum + m_plan.force / 4.0);
        const Populations behind = this->equilibrium(0, sum.momentum - m_plan.force / 4.0);
        for (int i = 0; i < Set::directions; ++i) f[i] += ahead[i] - behind[i];
    };
    pushForHalfAStep();
    relaxMoments(f, departureOf(f, sum));
    pushForHalfAStep();

    const double overLimit = glm::dot(sum.momentum, sum.momentum) - std::pow(m_plan.speedLimit(), 2);
    if (!m_plan.method.isStabilised() || overLimit <= 0) return;
    for (int i = 0; i < Set::directions; ++i)
        f[i] -= 3 * Set::weightOf(i) * std::min(2 * overLimit, 0.25) * this->project(i, sum.momentum);
}

template class Collider<D2Q9>;
template class Collider<D3Q19>;

}  // namespace flumen::serial
