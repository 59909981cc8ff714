#include "validation/verdicts.hpp"

#include <cmath>
#include <glm/exponential.hpp>

namespace flumen {
namespace {

/// Minus the slope of the least-squares line through the logarithms.
double orderOf(const Curve& errors) {
    glm::dvec2 mean{};
    for (const glm::dvec2 point : errors) mean += glm::log(point) / static_cast<double>(errors.size());
    glm::dvec2 products{};
    for (const glm::dvec2 point : errors) products += (std::log(point.x) - mean.x) * (glm::log(point) - mean);
    return -products.y / products.x;
}

double spreadOf(const Curve& series) {
    if (std::ranges::any_of(series, [](glm::dvec2 point) { return std::isnan(point.y); })) return Measured{}.value;
    const auto [least, most] = std::ranges::minmax(series, {}, [](glm::dvec2 point) { return point.y; });
    return std::abs((most.y - least.y) / least.y);
}

}  // namespace

std::optional<double> Verdict::error() const {
    return check.published ? std::optional(measured.value / *check.published - 1) : std::nullopt;
}

bool Verdict::passes() const {
    if (!check.bound) return std::isfinite(measured.value);
    return check.across == Across::order ? measured.value >= *check.bound
                                         : std::abs(error().value_or(measured.value)) <= *check.bound;
}

std::vector<Verdict> Examiner::examine(const CaseRun& run, Simulation& simulation,
                                       const HeadlessRun::Progress& onProgress) {
    const std::int64_t lastStep = stepsIn(run.time, simulation.scale());
    HeadlessRun stepper(simulation, lastStep, onProgress);
    Curve energies;
    const bool watchesEnergy = std::ranges::count(m_case.checks, Measure::peakDissipation, &Check::measure) > 0;
    const auto interval = roundUp<std::int64_t>(lastStep / 100 + 1, simulation.stepsPerPass());
    for (std::int64_t step = simulation.step(); watchesEnergy && step <= lastStep; step += interval) {
        stepper.stepTo(step);
        energies.emplace_back(simulation.scale().time(static_cast<double>(step)).value,
                              bulkOf(simulation.solver().plan(), simulation.survey()).kineticEnergy.value);
    }
    if (stepper.run(run.untilSteady) != run.untilSteady) {
        throw Error("{} {} is not steady by t = {:g} s. Raise validation.time.", run.scene.title, run.name,
                    run.time.value);
    }

    const Report report = simulation.report();
    std::vector<Verdict> verdicts;
    for (std::size_t i = 0; i < m_case.checks.size(); ++i) {
        const Check& check = m_case.checks[i];
        if (!check.runs.empty() && std::ranges::count(check.runs, run.name) == 0) continue;
        Measured measured = measure(check, simulation.solver(), report, energies);
        m_series[i].emplace_back(run.scene.grid.nx, measured.value);
        if (check.across == Across::none) verdicts.push_back({run.name, check, std::move(measured)});
    }
    return verdicts;
}

std::vector<Verdict> Examiner::conclude() const {
    std::vector<Verdict> verdicts;
    for (std::size_t i = 0; i < m_case.checks.size(); ++i) {
        const Check& check = m_case.checks[i];
        const Curve& series = m_series[i];
        if (check.across == Across::none ||
            series.size() < (check.runs.empty() ? m_case.runs.size() : check.runs.size()))
            continue;
        verdicts.push_back({"", check, {check.across == Across::order ? orderOf(series) : spreadOf(series), series}});
    }
    return verdicts;
}

}  // namespace flumen
