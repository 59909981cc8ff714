#include "solver/slab_kernels.hpp"

#include <bit>

namespace flumen {
namespace {

constexpr std::size_t rowsPerGroup = 64;

/// Sizes of work-groups never follow the grid, since some drivers compile a kernel again for each size.
std::size_t groupSize(const cl::Kernel& launched, const Device& device) {
    const std::size_t allowed = launched.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device.handle);
    return std::bit_floor(std::min({rowsPerGroup, allowed, device.largestGroup}));
}

void launchOverCells(const cl::CommandQueue& queue, const cl::Kernel& launched, const Device& device, int rows,
                     int columns, cl::Event* event = nullptr) {
    const std::size_t group = groupSize(launched, device);
    queue.enqueueNDRangeKernel(launched, cl::NullRange, {roundUp<std::size_t>(rows, group), std::size_t(columns)},
                               {group, 1}, nullptr, event);
}

void launchMarch(const cl::CommandQueue& queue, const cl::Kernel& march, const Tiling& tiling, int strips, int tiles,
                 cl::Event* event = nullptr) {
    const std::size_t group = tiling.schedule == Schedule::gpuMarch ? tiling.width : 1;
    queue.enqueueNDRangeKernel(march, cl::NullRange, {group * strips, std::size_t(tiles)}, {group, 1}, nullptr, event);
}

int surveyGroups(const Device& device) { return device.computeUnits * (device.isCpu ? 2 : 16); }

void launchSurvey(const cl::CommandQueue& queue, cl::Kernel& survey, const Device& device, const SlabInputs& inputs,
                  const PlaneRing& ring, Range planes, bool withChecksum, const cl::Buffer& tallies) {
    const std::size_t group = device.isCpu ? 1 : groupSize(survey, device);
    setArguments(survey, ring.buffer, ring.near(planes.first), inputs.cells, inputs.firstCellPlane, inputs.constants,
                 planes.first, planes.end, static_cast<int>(withChecksum), tallies,
                 cl::Local(group * sizeof(kernel::Tally)));
    queue.enqueueNDRangeKernel(survey, cl::NullRange, group * surveyGroups(device), group);
}

cl::Buffer tallyBuffer(const cl::CommandQueue& queue, const Device& device) {
    return {queue.getInfo<CL_QUEUE_CONTEXT>(), CL_MEM_READ_WRITE, surveyGroups(device) * sizeof(kernel::Tally)};
}

/// The stepping kernel of `program`, set up for a launch that has no cells.
cl::Kernel idleAdvance(const cl::Program& program, const cl::Buffer& any) {
    cl::Kernel advance(program, "advance");
    setArguments(advance, any, any, any, any, any, kernel::Constants{}, kernel::Pass{.steps = 1});
    return advance;
}

void warmUpScalar(const cl::Program& program, const cl::CommandQueue& queue, const Device& device) {
    const cl::Buffer any = tallyBuffer(queue, device);
    launchOverCells(queue, idleAdvance(program, any), device, 1, 1);
    cl::Kernel fill(program, "fillAtRest");
    setArguments(fill, any, kernel::Constants{}, 0);
    launchOverCells(queue, fill, device, 1, 1);
    for (const char* name : {"readFlow", "writeFlow"}) {
        cl::Kernel sampler(program, name);
        setArguments(sampler, any, kernel::Ring{}, any, 0, kernel::Constants{}, kernel::Samples{}, any);
        launchOverCells(queue, sampler, device, 1, 1);
    }
    cl::Kernel survey(program, "survey");
    launchSurvey(queue, survey, device, {.cells = any}, {.buffer = any, .capacity = 1}, {}, false, any);
}

ProgramRecipe physicsRecipe(const Plan& plan, int lanes) {
    const auto rule = [&](Side side) { return static_cast<int>(plan.sides[side].rule); };
    // Denormals spread ahead of every wave into still fluid, and are very slow on many CPUs.
    return {{"contract.h", "physics/numbers.cl", "physics/collision.cl", "physics/boundaries.cl", "schedule/access.cl"},
            fmt::format("-cl-denorms-are-zero -DLANES={} -DPITCH={} -DBODY_FORCE={:d} -DLEFT_RULE={} -DRIGHT_RULE={} "
                        "-DBOTTOM_RULE={} -DTOP_RULE={}",
                        lanes, pitchFor(plan.grid.ny), plan.force != glm::dvec2(0), rule(leftSide), rule(rightSide),
                        rule(bottomSide), rule(topSide))};
}

ProgramRecipe scalarRecipe(const Plan& plan) {
    ProgramRecipe recipe = physicsRecipe(plan, 1);
    recipe.files.insert(recipe.files.end(), {"schedule/one_step.cl", "fields/flow.cl", "fields/survey.cl"});
    return recipe;
}

ProgramRecipe marchRecipe(const Plan& plan, const Tiling& tiling) {
    ProgramRecipe recipe = physicsRecipe(plan, tiling.lanes);
    const bool onGpu = tiling.schedule == Schedule::gpuMarch;
    recipe.files.insert(recipe.files.end(),
                        {"schedule/tiles.cl", onGpu ? "schedule/march_gpu.cl" : "schedule/march_cpu.cl"});
    recipe.options += fmt::format(" -DSTEPS={} -DWIDTH={} -DRIM={} -DUNROLL_BY={}", tiling.steps, tiling.width,
                                  tiling.rim, tiling.unroll);
    if (tiling.registers > 0) recipe.options += fmt::format(" -cl-nv-maxrregcount={}", tiling.registers);
    return recipe;
}

}  // namespace

SlabPrograms::SlabPrograms(Machine& machine, const Device& device, const Plan& plan, const Tiling& chosen)
    : tiling(chosen),
      scalar(machine.program(device, scalarRecipe(plan), [device](const auto& program, const auto& queue) {
          warmUpScalar(program, queue, device);
      })) {
    if (tiling.schedule == Schedule::oneStep) return;
    march =
        machine.program(device, marchRecipe(plan, tiling), [device, chosen](const auto& program, const auto& queue) {
            launchMarch(queue, idleAdvance(program, tallyBuffer(queue, device)), chosen, 1, 1);
        });
}

bool SlabPrograms::ready() const {
    const auto built = [](const auto& program) {
        return program.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    };
    return built(scalar) && (!march.valid() || built(march));
}

void SlabPrograms::wait() const {
    scalar.get();
    if (march.valid()) march.get();
}

SlabKernels::SlabKernels(const SlabPrograms& programs, const Device& device, const Plan& plan, cl::CommandQueue queue)
    : m_queue(std::move(queue)),
      m_device(device),
      m_tiling(programs.tiling),
      m_scalar(programs.scalar.get()),
      m_oneStep(m_scalar, "advance"),
      m_fillAtRest(m_scalar, "fillAtRest"),
      m_writeFlow(m_scalar, "writeFlow"),
      m_readFlow(m_scalar, "readFlow"),
      m_survey(m_scalar, "survey"),
      m_tallies(tallyBuffer(m_queue, device)) {
    if (!programs.march.valid()) return;
    m_march = cl::Kernel(programs.march.get(), "advance");
    m_strips = m_tiling.strips(plan.grid.ny, plan.isPeriodic(1));
}

int SlabKernels::stepsInPass(int wanted) const {
    // The GPU's stages live in registers, so their number is fixed. It takes odd steps one at a time.
    return m_tiling.schedule == Schedule::gpuMarch && wanted < m_tiling.steps ? 1 : std::min(wanted, m_tiling.steps);
}

void SlabKernels::advance(const SlabInputs& inputs, const PlaneRing& from, const PlaneRing& to, Range planes,
                          int firstStep, int steps, cl::Event* event) {
    const bool marches = steps > 1 || m_tiling.schedule == Schedule::cpuMarch;
    const TileLengths lengths = marches ? m_tiling.tileLengths(planes.size(), m_strips) : TileLengths{};
    const kernel::Pass pass{.from = from.near(planes.first),
                            .to = to.near(planes.first),
                            .first = planes.first,
                            .end = planes.end,
                            .planesPerTile = lengths.inner,
                            .planesPerSideTile = lengths.side,
                            .steps = steps,
                            .firstStep = firstStep,
                            .firstCellPlane = inputs.firstCellPlane};
    setArguments(marches ? m_march : m_oneStep, from.buffer, to.buffer, inputs.cells, inputs.profiles, inputs.scales,
                 inputs.constants, pass);
    if (marches) {
        launchMarch(m_queue, m_march, m_tiling, m_strips, divideUp(planes.size(), lengths.side), event);
    } else {
        launchOverCells(m_queue, m_oneStep, m_device, inputs.constants.ny, planes.size(), event);
    }
}

void SlabKernels::fillAtRest(const SlabInputs& inputs, const PlaneRing& ring) {
    setArguments(m_fillAtRest, ring.buffer, inputs.constants, ring.capacity);
    launchOverCells(m_queue, m_fillAtRest, m_device, pitchFor(inputs.constants.ny), ring.capacity);
}

void SlabKernels::sample(cl::Kernel& launched, const SlabInputs& inputs, const PlaneRing& ring, const Sampling& samples,
                         const cl::Memory& values) {
    const kernel::Samples where{samples.rect.x.first, samples.rect.y.first, samples.columns(), samples.rows(),
                                samples.stride};
    setArguments(launched, ring.buffer, ring.near(where.x), inputs.cells, inputs.firstCellPlane, inputs.constants,
                 where, values);
    launchOverCells(m_queue, launched, m_device, where.rows, where.columns);
}

void SlabKernels::writeFlow(const SlabInputs& inputs, const PlaneRing& ring, const CellRect& rect,
                            const cl::Buffer& values) {
    sample(m_writeFlow, inputs, ring, {rect}, values);
}

void SlabKernels::readFlow(const SlabInputs& inputs, const PlaneRing& ring, const Sampling& samples,
                           const cl::Buffer& values) {
    sample(m_readFlow, inputs, ring, samples, values);
}

void SlabKernels::paintFlow(const SlabInputs& inputs, const PlaneRing& ring, const Sampling& samples,
                            const cl::Memory& image) {
    if (m_paintFlow() == nullptr) m_paintFlow = cl::Kernel(m_scalar, "paintFlow");  // only devices with images have it
    sample(m_paintFlow, inputs, ring, samples, image);
}

std::vector<kernel::Tally> SlabKernels::survey(const SlabInputs& inputs, const PlaneRing& ring, Range planes,
                                               bool withChecksum) {
    launchSurvey(m_queue, m_survey, m_device, inputs, ring, planes, withChecksum, m_tallies);
    std::vector<kernel::Tally> tallies(surveyGroups(m_device));
    m_queue.enqueueReadBuffer(m_tallies, CL_TRUE, 0, tallies.size() * sizeof(kernel::Tally), tallies.data());
    return tallies;
}

}  // namespace flumen
