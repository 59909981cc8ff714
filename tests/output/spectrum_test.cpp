#include <gtest/gtest.h>

#include <numbers>

#include "output/spectrum.hpp"
#include "output/wall_shear.hpp"

namespace flumen {
namespace {

TEST(Spectrum, FindsTheFrequencyAndAmplitudeOfAnUnevenlySampledSine) {
    Curve signal;
    for (int i = 0; i < 700; ++i) {
        const double time = 3 + 0.01 * i + 0.004 * std::sin(i);
        signal.emplace_back(time, 5 + 0.3 * std::sin(2 * std::numbers::pi * 1.86 * time));
    }
    const glm::dvec2 peak = std::ranges::max(spectrumOf(signal), {}, [](glm::dvec2 point) { return point.y; });
    EXPECT_NEAR(peak.x, 1.86, 0.02);  // half of the step between two frequencies
    EXPECT_NEAR(peak.y, 0.3, 0.005);
}

TEST(Reattachment, EndsTheLongestBubbleAndNotAPassingEddy) {
    EXPECT_DOUBLE_EQ(reattachmentOf({{0, -1}, {1, 1}, {2, -1}, {3, -2}, {4, -1}, {5, 3}, {6, -1}, {7, 1}}).value(),
                     4.25);
    EXPECT_FALSE(reattachmentOf({{0, 1}, {1, 1}, {2, -1}}));
}

}  // namespace
}  // namespace flumen
