#pragma once
#include "serial/serial_lattice.hpp"
#include "setup/rates.hpp"

namespace flumen::serial {

template <class Set>
class Collider : Lattice<Set> {
public:
    using typename Lattice<Set>::Populations;

    explicit Collider(const Plan& plan);

    void collide(Populations& f) const;
    /// The derivative along `axis` of the velocity along it, from the stress in `f`.
    [[nodiscard]] double stretching(const Populations& f, int axis) const;
    [[nodiscard]] bool isUnresolved(const Populations& f) const;

private:
    /// A polynomial of the velocity, with a norm of 1 under the weights, and the rate at which its moment relaxes.
    struct Mode {
        Populations values{};
        double Rates::*rate = nullptr;
    };

    void addMode(Populations values, double Rates::*rate);
    [[nodiscard]] Populations departureOf(const Populations& f, const Moments& sum) const;
    [[nodiscard]] Rates ratesUnder(const Populations& departure) const;
    void relaxMoments(Populations& f, const Populations& departure) const;

    const Plan& m_plan;
    Rates m_rates;
    std::vector<Mode> m_modes;
};

}  // namespace flumen::serial
