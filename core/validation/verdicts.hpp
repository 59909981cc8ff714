#pragma once
#include "runner/headless_run.hpp"
#include "validation/measures.hpp"

namespace flumen {

/// One line of the validation table.
struct Verdict {
    std::string run;  ///< empty for a check across runs
    Check check;
    Measured measured;

    /// As a part of the published value, where there is one.
    [[nodiscard]] std::optional<double> error() const;
    [[nodiscard]] bool passes() const;
};

/// Gathers what a case's runs measured, and judges it.
class Examiner {
public:
    /// It keeps `subject` by reference.
    explicit Examiner(const ValidationCase& subject) : m_case(subject), m_series(subject.checks.size()) {}

    /// Takes `simulation` through `run`, and measures it. Use it inside Simulation::guarded().
    std::vector<Verdict> examine(const CaseRun& run, Simulation& simulation, const HeadlessRun::Progress& onProgress);
    /// The checks across runs, as far as all of their runs have been examined.
    [[nodiscard]] std::vector<Verdict> conclude() const;

private:
    const ValidationCase& m_case;
    std::vector<Curve> m_series;  ///< for each check, the cells along x and the value of each run
};

}  // namespace flumen
