#pragma once
#include <optional>
#include <span>

namespace flumen {

/// The last few whole periods of a signal. Times count samples.
struct Cycles {
    double start = 0;
    double end = 0;
    int count = 0;

    [[nodiscard]] double period() const { return (end - start) / count; }
};

/// There are none unless the signal has swung by `leastAmplitude` or more, twice or more, regularly, and up to its end.
std::optional<Cycles> findCycles(std::span<const double> signal, double leastAmplitude);

double meanOver(std::span<const double> signal, const Cycles& cycles);
/// The top of the parabola through the highest sample and its neighbours.
double peakOver(std::span<const double> signal, const Cycles& cycles);

}  // namespace flumen
