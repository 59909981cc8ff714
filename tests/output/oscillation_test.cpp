#include "output/oscillation.hpp"

#include <cmath>

#include "support/generators.hpp"
#include "support/lab.hpp"

namespace flumen {
namespace {

using namespace lab;

std::vector<double> sampled(int count, const std::function<double(double)>& signal) {
    std::vector<double> samples(count);
    for (int i = 0; i < count; ++i) samples[i] = signal(i);
    return samples;
}

TEST(Oscillation, OfAGrownSineHasItsPeriodMeanAndPeak) {
    EXPECT_TRUE(rc::check([] {
        const double period = anyInt(160, 900) / 10.0;
        const double offset = anyInt(-30, 30) / 10.0;
        const auto signal = sampled(anyInt(1000, 2000), [&](double t) {
            return offset + std::tanh(t / 100) * std::sin(2 * std::numbers::pi * t / period);
        });
        const Cycles cycles = findCycles(signal, 0.01).value();
        RC_ASSERT(std::abs(cycles.period() / period - 1) < 1e-3);
        RC_ASSERT(std::abs(meanOver(signal, cycles) - offset) < 2e-3);
        RC_ASSERT(std::abs(peakOver(signal, cycles) - offset - 1) < 1e-3);
    }));
}

TEST(Oscillation, IsNotFoundInADriftARippleOrOneThatHasStoppedOrIsIrregular) {
    EXPECT_FALSE(findCycles({}, 0.01));
    EXPECT_FALSE(findCycles(sampled(900, [](double t) { return t / 900; }), 0.01));
    EXPECT_FALSE(findCycles(sampled(900, [](double t) { return 0.005 * std::sin(t / 5); }), 0.01));
    EXPECT_FALSE(findCycles(sampled(900, [](double t) { return t < 750 ? std::sin(t / 5) : 0; }), 0.01));
    EXPECT_FALSE(findCycles(sampled(900, [](double t) { return std::sin(t / 5 + 3 * std::sin(t / 23)); }), 0.01));
}

}  // namespace
}  // namespace flumen
