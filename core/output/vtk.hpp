#pragma once
#include <filesystem>
#include "solver/solver.hpp"

namespace flumen {

/// Fields as VTK image data in SI units, a file for each step, and the collection that ParaView opens as a time series.
class VtkSeries {
public:
    static constexpr std::size_t bytesPerCell = 4 * sizeof(float) + 1;

    /// It keeps the entries before `firstStep` of a series in the folder.
    VtkSeries(std::filesystem::path folder, std::int64_t firstStep);

    /// Pressures count from `gauge`; see gaugeExcess().
    void add(Solver& solver, double gauge);

private:
    std::filesystem::path m_folder;
    std::string m_entries;
};

}  // namespace flumen
