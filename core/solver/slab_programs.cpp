#include "solver/slab_programs.hpp"

#include "solver/slab_sums.hpp"
#include "solver/slab_vortices.hpp"

namespace flumen {
namespace {

static_assert(static_cast<int>(Collision::automatic) == kernel::AUTOMATIC &&
              static_cast<int>(Collision::bgk) == kernel::BGK && static_cast<int>(Collision::trt) == kernel::TRT &&
              static_cast<int>(Collision::mrt) == kernel::MRT &&
              static_cast<int>(Collision::regularized) == kernel::REGULARISED);

ProgramRecipe physicsRecipe(const Plan& plan, int lanes, int buffers) {
    int rules = 0;  // a hexadecimal digit for each side
    for (const Side side : allSides) rules |= static_cast<int>(plan.sides[side].rule) << 4 * side;
    const PlaneLayout layout = layoutOf(plan.grid);
    // Denormals spread ahead of every wave into still fluid, and are very slow on many CPUs.
    return {
        {"contract.h", "physics/numbers.cl", "physics/lattice.cl", "physics/moments.cl", "physics/stabilisers.cl",
         "physics/collision.cl", "physics/boundaries.cl", "physics/open_sides.cl", "schedule/access.cl",
         "schedule/edges.cl"},
        fmt::format("-cl-denorms-are-zero -DD={} -DLANES={} -DROW_PITCH={} -DPITCH={} -DBUFFERS={} -DSTORED_BITS={} "
                    "-DCOLLISION={} -DSTABILISED={:d} -DBODY_FORCE={:d} -DSIDE_RULES={:#x}",
                    plan.grid.dimensions(), lanes, layout.rowPitch, layout.pitch, buffers,
                    8 * storedBytes(plan.method.precision), static_cast<int>(plan.ties()), plan.method.isStabilised(),
                    plan.force != glm::dvec3(0), rules)};
}

ProgramRecipe scalarRecipe(const Plan& plan, const Tiling& tiling) {
    ProgramRecipe recipe = physicsRecipe(plan, 1, tiling.buffers);
    recipe.files.insert(recipe.files.end(),
                        {"schedule/one_step.cl", "fields/flow.cl", "fields/survey.cl", "fields/sums.cl"});
    if (plan.grid.dimensions() == 3) recipe.files.insert(recipe.files.end(), {"surface_net.h", "fields/vortices.cl"});
    return recipe;
}

ProgramRecipe marchRecipe(const Plan& plan, const Tiling& tiling) {
    ProgramRecipe recipe = physicsRecipe(plan, tiling.lanes, tiling.buffers);
    recipe.files.emplace_back("schedule/tiles.cl");
    if (tiling.schedule == Schedule::gpuMarch) recipe.files.emplace_back("schedule/exchange.cl");
    recipe.files.emplace_back(tiling.schedule == Schedule::gpuMarch ? "schedule/march_gpu.cl"
                                                                    : "schedule/march_cpu.cl");
    recipe.options +=
        fmt::format(" -DSTEPS={} -DWIDTH={} -DDEPTH={} -DRIM={} -DY_LEAD={} -DZ_LEAD={} -DCAN_BE_FLAT={:d}",
                    tiling.steps, tiling.width, tiling.depth, tiling.rim, tiling.stripsAlong(1, plan).lead,
                    tiling.stripsAlong(2, plan).lead, tiling.canBeFlat);
    if (tiling.registers > 0) recipe.options += fmt::format(" -cl-nv-maxrregcount={}", tiling.registers);
    return recipe;
}

}  // namespace

SlabPrograms::SlabPrograms(Machine& machine, const Device& device, const Plan& plan, const Tiling& chosen)
    : tiling(chosen),
      scalar(
          machine.program(device, scalarRecipe(plan, tiling),
                          [device, chosen, is3d = plan.grid.dimensions() == 3](const auto& program, const auto& queue) {
                              SlabKernels::warmUpScalar(program, device, queue, chosen.buffers);
                              SlabSums::warmUp(program, device, queue, chosen.buffers);
                              if (is3d) SlabVortices::warmUp(program, device, queue);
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
