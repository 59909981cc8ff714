#include "setup/rates.hpp"

#include <cmath>

namespace flumen {
namespace {

/// The product of the even and odd lags that puts a bounce-back wall exactly half-way (Ginzburg and Adler, 1994).
constexpr double magicProduct = 3.0 / 16;

/// A lag is a relaxation time less one half.
double rateFor(double lag) {
    constexpr double quantum = 36 * 0x1p-25;
    return std::clamp(std::round(1 / (lag + 0.5) / quantum), 1.0, std::floor(2 / quantum)) * quantum;
}

}  // namespace

Rates ratesOf(const Plan& plan) {
    const double lag = plan.viscosity / soundSpeedSquared;
    const double shear = rateFor(lag);
    switch (plan.method.collision) {
        case Collision::bgk:
            return {shear, shear, shear, shear};
        case Collision::trt:
            return {shear, shear, rateFor(magicProduct / lag), shear};
        case Collision::mrt:  // the rates of d'Humieres et al. (2002)
            return {shear, rateFor(1 / 1.19 - 0.5), rateFor(1 / 1.2 - 0.5), rateFor(1 / 1.4 - 0.5)};
        case Collision::regularized:
            return {shear, shear, rateFor(0.5), rateFor(0.5)};
        case Collision::automatic:
            break;
    }
    // TRT while a cell's Reynolds number is under 3. Beyond that TRT would leave the moments above the stress all but
    // undamped, so their lags move to values that damp them well.
    const double coarseness = std::max(1.0, std::pow(plan.topSpeed / lag, 2));
    const double odd = magicProduct / lag;
    const auto even = [&](double damping) { return rateFor(std::clamp(damping, lag, lag * coarseness)); };
    return {shear, plan.ties() == Collision::mrt ? even(0.25) : shear, rateFor(std::clamp(1.0, odd / coarseness, odd)),
            even(0.5)};
}

}  // namespace flumen
