#pragma once
#include "kernels/contract.h"
#include "setup/plan.hpp"

namespace flumen {

/// The excess density up to which an inlet delivers in full at `step`: what set-up expects, and a margin.
double inletAllowance(const Plan& plan, std::int64_t step);

/// What the sides do, step by step.
class SideHistory {
public:
    /// It keeps `plan` by reference, and follows its viscosity.
    explicit SideHistory(const Plan& plan);

    /// One row for each of `count` steps, starting with the one that leads on from step `first`.
    std::vector<kernel::StepValues> rows(std::int64_t first, int count);

private:
    const Plan& m_plan;
    PerSide<std::optional<Evaluator>> m_formulas;
};

}  // namespace flumen
