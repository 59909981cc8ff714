#include "output/spectrum.hpp"

#include <algorithm>
#include <complex>
#include <numbers>
#include <numeric>

namespace flumen {
namespace {

std::vector<double> evenSamplesOf(const Curve& signal, int count) {
    std::vector<double> samples;
    auto after = signal.begin() + 1;
    for (int i = 0; i < count; ++i) {
        const double time = std::lerp(signal.front().x, signal.back().x, 1.0 * i / count);
        while (after->x <= time) ++after;
        samples.push_back(std::lerp(after[-1].y, after->y, (time - after[-1].x) / (after->x - after[-1].x)));
    }
    return samples;
}

}  // namespace

Curve spectrumOf(const Curve& signal) {
    if (signal.size() < 16) return {};
    const int count = static_cast<int>(std::min<std::size_t>(signal.size(), 512));
    std::vector<double> samples = evenSamplesOf(signal, count);
    const double mean = std::reduce(samples.begin(), samples.end()) / count;
    // Hann's window, scaled so that a sine's peak is its amplitude.
    for (int i = 0; i < count; ++i)
        samples[i] = (samples[i] - mean) * 2 / count * (1 - std::cos(2 * std::numbers::pi * i / count));

    // Between the frequencies of a Fourier series too, so that a peak is not cut off.
    constexpr int perCycle = 4;
    Curve spectrum;
    for (int k = 0; k < perCycle * count / 2; ++k) {
        const double cycles = 1.0 * k / perCycle;
        const std::complex<double> turn = std::polar(1.0, 2 * std::numbers::pi * cycles / count);
        std::complex<double> sum;
        for (const double sample : samples) sum = sum * turn + sample;
        spectrum.emplace_back(cycles / (signal.back().x - signal.front().x), std::abs(sum));
    }
    const auto peak = std::ranges::max_element(spectrum, {}, [](glm::dvec2 point) { return point.y; });
    spectrum.resize(std::min<std::size_t>(spectrum.size(), std::max<std::size_t>(4 * (peak - spectrum.begin()), 64)));
    return spectrum;
}

}  // namespace flumen
