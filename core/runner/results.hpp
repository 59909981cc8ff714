#pragma once
#include "output/csv.hpp"
#include "output/vtk.hpp"
#include "runner/simulation.hpp"

namespace flumen {

/// A folder of fields and tables from one run. Use it inside Simulation::guarded(). A ruined flow is never written.
class Results {
public:
    /// It keeps what the folder holds from before `firstStep`, so that a resumed run adds to it.
    Results(const std::filesystem::path& folder, int dimensions, std::int64_t firstStep);

    /// These do nothing at or before a step that they have had.
    void addFields(Simulation& simulation);
    /// For the probes, the forces and the devices. They are saved now and then.
    void addRows(Simulation& simulation);
    void saveTables();

private:
    VtkSeries m_fields;
    StepTable m_probes;
    StepTable m_forces;
    StepTable m_devices;
    std::int64_t m_lastFields = -1;
    std::int64_t m_lastRows = -1;
    Clock::time_point m_nextSave;
};

}  // namespace flumen
