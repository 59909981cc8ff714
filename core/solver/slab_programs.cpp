#include "solver/slab_programs.hpp"

#include "solver/slab_sums.hpp"

namespace flumen {
namespace {

static_assert(static_cast<int>(Collision::automatic) == kernel::AUTOMATIC &&
              static_cast<int>(Collision::bgk) == kernel::BGK && static_cast<int>(Collision::trt) == kernel::TRT &&
              static_cast<int>(Collision::mrt) == kernel::MRT &&
              static_cast<int>(Collision::regularized) == kernel::REGULARISED);

ProgramRecipe physicsRecipe(const Plan& plan, int lanes) {
    const auto rule = [&](Side side) { return static_cast<int>(plan.sides[side].rule); };
    // Denormals spread ahead of every wave into still fluid, and are very slow on many CPUs.
    return {{"contract.h", "physics/numbers.cl", "physics/moments.cl", "physics/stabilisers.cl", "physics/collision.cl",
             "physics/boundaries.cl", "physics/open_sides.cl", "schedule/access.cl", "schedule/edges.cl"},
            fmt::format("-cl-denorms-are-zero -DLANES={} -DPITCH={} -DSTORED_BITS={} -DCOLLISION={} -DSTABILISED={:d} "
                        "-DBODY_FORCE={:d} -DLEFT_RULE={} -DRIGHT_RULE={} -DBOTTOM_RULE={} -DTOP_RULE={}",
                        lanes, pitchFor(plan.grid.ny), 8 * storedBytes(plan.method.precision),
                        static_cast<int>(plan.ties()), plan.method.isStabilised(), plan.force != glm::dvec2(0),
                        rule(leftSide), rule(rightSide), rule(bottomSide), rule(topSide))};
}

ProgramRecipe scalarRecipe(const Plan& plan) {
    ProgramRecipe recipe = physicsRecipe(plan, 1);
    recipe.files.insert(recipe.files.end(),
                        {"schedule/one_step.cl", "fields/flow.cl", "fields/survey.cl", "fields/sums.cl"});
    return recipe;
}

ProgramRecipe marchRecipe(const Plan& plan, const Tiling& tiling) {
    ProgramRecipe recipe = physicsRecipe(plan, tiling.lanes);
    const bool onGpu = tiling.schedule == Schedule::gpuMarch;
    recipe.files.insert(recipe.files.end(),
                        {"schedule/tiles.cl", onGpu ? "schedule/march_gpu.cl" : "schedule/march_cpu.cl"});
    recipe.options += fmt::format(" -DSTEPS={} -DWIDTH={} -DRIM={} -DCAN_BE_FLAT={:d}", tiling.steps, tiling.width,
                                  tiling.rim, tiling.canBeFlat);
    if (tiling.registers > 0) recipe.options += fmt::format(" -cl-nv-maxrregcount={}", tiling.registers);
    return recipe;
}

}  // namespace

SlabPrograms::SlabPrograms(Machine& machine, const Device& device, const Plan& plan, const Tiling& chosen)
    : tiling(chosen),
      scalar(machine.program(device, scalarRecipe(plan), [device](const auto& program, const auto& queue) {
          SlabKernels::warmUpScalar(program, device, queue);
          SlabSums::warmUp(program, device, queue);
      })) {
    if (tiling.schedule == Schedule::oneStep) return;
    march =
        machine.program(device, marchRecipe(plan, tiling), [device, chosen](const auto& program, const auto& queue) {
            SlabKernels::warmUpMarch(program, device, queue, chosen);
        });
}

void SlabPrograms::wait() const {
    scalar.get();
    if (march.valid()) march.get();
}

}  // namespace flumen
