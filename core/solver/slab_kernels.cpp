#include "solver/slab_kernels.hpp"

#include <bit>

#include "compute/buffers.hpp"

namespace flumen {
namespace {

constexpr std::size_t rowsPerGroup = 64;
constexpr auto flatMarch = "advanceOverFlatGround";

/// Sizes of work-groups never follow the grid, since some drivers compile a kernel again for each size.
std::size_t groupSize(const cl::Kernel& launched, const Device& device) {
    const std::size_t allowed = launched.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device.handle);
    return std::bit_floor(std::min({rowsPerGroup, allowed, device.largestGroup}));
}

void launchMarch(const cl::CommandQueue& queue, cl::Kernel march, const Tiling& tiling, const cl::Buffer& places,
                 int tiles, cl::Event* event = nullptr) {
    const cl_uint passArguments = 8 + 2 * tiling.buffers;
    march.setArg(passArguments, places);
    const std::size_t group = tiling.schedule == Schedule::gpuMarch ? tiling.width * tiling.depth : 1;
    queue.enqueueNDRangeKernel(march, cl::NullRange, group * tiles, group, nullptr, event);
}

int surveyGroups(const Device& device) { return device.computeUnits * (device.isCpu ? 2 : 16); }

void launchSurvey(const cl::CommandQueue& queue, cl::Kernel& survey, const Device& device, const SlabInputs& inputs,
                  const PlaneRing& ring, Range planes, bool withChecksum, const cl::Buffer& tallies) {
    const std::size_t group = summingGroupSize(survey, device);
    setStateAndArguments(survey, inputs, ring, planes.first, planes.first, planes.end, static_cast<int>(withChecksum),
                         tallies, cl::Local(group * sizeof(kernel::Tally)));
    queue.enqueueNDRangeKernel(survey, cl::NullRange, group * surveyGroups(device), group);
}

cl::Buffer tallyBuffer(const cl::CommandQueue& queue, const Device& device) {
    return {queue.getInfo<CL_QUEUE_CONTEXT>(), CL_MEM_READ_WRITE, surveyGroups(device) * sizeof(kernel::Tally)};
}

/// The stepping kernel of `program`, set up for a launch that has no cells.
cl::Kernel idleAdvance(const cl::Program& program, const cl::Buffer& any, int buffersPerRing,
                       const char* name = "advance") {
    cl::Kernel advance(program, name);
    setArguments(advance, BufferArguments{{&any, 1}, 2 * buffersPerRing + 6}, kernel::Constants{},
                 kernel::Pass{.steps = 1});
    return advance;
}

}  // namespace

kernel::Samples samplesOf(const Sampling& samples) {
    const glm::ivec3 first = samples.box.first();
    return {first.x, first.y, first.z, samples.columns(), samples.rows(), samples.layers(), samples.stride};
}

void launchOverCells(const cl::CommandQueue& queue, const cl::Kernel& launched, const Device& device, int perPlane,
                     int planes, cl::Event* event) {
    const std::size_t group = groupSize(launched, device);
    queue.enqueueNDRangeKernel(launched, cl::NullRange, {roundUp<std::size_t>(perPlane, group), std::size_t(planes)},
                               {group, 1}, nullptr, event);
}

std::size_t summingGroupSize(const cl::Kernel& launched, const Device& device) {
    return device.isCpu ? 1 : groupSize(launched, device);
}

void SlabKernels::warmUpScalar(const cl::Program& program, const Device& device, const cl::CommandQueue& queue,
                               int buffersPerRing) {
    const cl::Buffer any = tallyBuffer(queue, device);
    const SlabInputs inputs{.buffersPerRing = buffersPerRing, .cells = any};
    const PlaneRing ring{.buffers = {any}, .capacity = 1};
    launchOverCells(queue, idleAdvance(program, any, buffersPerRing), device, 1, 1);
    cl::Kernel fill(program, "fillAtRest");
    setArguments(fill, any, kernel::Constants{}, 0);
    launchOverCells(queue, fill, device, 1, 1);
    for (const char* name : {"readFlow", "writeFlow"}) {
        cl::Kernel sampler(program, name);
        setStateAndArguments(sampler, inputs, ring, 0, kernel::Samples{.rows = 1}, any, 0);
        launchOverCells(queue, sampler, device, 1, 1);
    }
    cl::Kernel survey(program, "survey");
    launchSurvey(queue, survey, device, inputs, ring, {}, false, any);
}

void SlabKernels::warmUpMarch(const cl::Program& program, const Device& device, const cl::CommandQueue& queue,
                              const Tiling& tiling) {
    const cl::Buffer empty = tableBuffer(queue.getInfo<CL_QUEUE_CONTEXT>(), device, std::vector{kernel::TilePlace{}});
    launchMarch(queue, idleAdvance(program, empty, tiling.buffers), tiling, empty, 1);
    if (tiling.canBeFlat) launchMarch(queue, idleAdvance(program, empty, tiling.buffers, flatMarch), tiling, empty, 1);
}

SlabKernels::SlabKernels(const SlabPrograms& programs, const Device& device, const Plan& plan, cl::CommandQueue queue)
    : m_queue(std::move(queue)),
      m_device(device),
      m_tiling(programs.tiling),
      m_layout(layoutOf(plan.grid)),
      m_scalar(programs.scalar.get()),
      m_oneStep(m_scalar, "advance"),
      m_fillAtRest(m_scalar, "fillAtRest"),
      m_writeFlow(m_scalar, "writeFlow"),
      m_readFlow(m_scalar, "readFlow"),
      m_survey(m_scalar, "survey"),
      m_tallies(tallyBuffer(m_queue, device)) {
    if (!programs.march.valid()) return;
    m_marchProgram = programs.march.get();
    m_yStrips = m_tiling.stripsAlong(1, plan).count;
    m_zStrips = m_tiling.stripsAlong(2, plan).count;
}

int SlabKernels::stepsInPass(int wanted) const {
    // The GPU's stages live in registers, so their number is fixed. It takes odd steps one at a time.
    return m_tiling.schedule == Schedule::gpuMarch && wanted < m_tiling.steps ? 1 : std::min(wanted, m_tiling.steps);
}

void SlabKernels::setPlanner(TilePlanner planner) {
    m_planner = std::move(planner);
    m_recentTiles.clear();
    if (m_marchProgram() != nullptr) m_march = cl::Kernel(m_marchProgram, m_planner.isFlat() ? flatMarch : "advance");
}

const SlabKernels::Tiles& SlabKernels::tilesFor(Range planes) {
    // The passes of a round cover nearly the same planes, and a kernel leaves out those of a tile that it is not given.
    const auto found = std::ranges::find_if(m_recentTiles, [&](const Tiles& tiles) {
        return tiles.planes.contains(planes) && tiles.planes.size() <= planes.size() + planes.size() / 32;
    });
    if (found != m_recentTiles.end()) return *found;
    constexpr std::size_t mostKept = 256;
    if (m_recentTiles.size() == mostKept) m_recentTiles.pop_back();
    const std::vector<kernel::TilePlace> places = m_planner.plan(planes);
    return m_recentTiles.emplace_front(Tiles{planes, static_cast<int>(places.size()),
                                             tableBuffer(m_queue.getInfo<CL_QUEUE_CONTEXT>(), m_device, places)});
}

void SlabKernels::advance(const SlabInputs& inputs, const PlaneRing& from, const PlaneRing& to, Range planes,
                          int firstStep, int steps, cl::Event* event) {
    const bool marches = steps > 1 || m_tiling.schedule == Schedule::cpuMarch;
    const kernel::Pass pass{.from = from.near(planes.first),
                            .to = to.near(planes.first),
                            .first = planes.first,
                            .end = planes.end,
                            .yStrips = m_yStrips,
                            .zStrips = m_zStrips,
                            .steps = steps,
                            .firstStep = firstStep,
                            .firstCellPlane = inputs.firstCellPlane};
    setArguments(marches ? m_march : m_oneStep, inputs.buffersOf(from), inputs.buffersOf(to), inputs.cells,
                 inputs.wallIndex, inputs.walls, inputs.profiles, inputs.history, inputs.alarm, inputs.constants, pass);
    if (marches) {
        const Tiles& tiles = tilesFor(planes);
        launchMarch(m_queue, m_march, m_tiling, tiles.places, tiles.count, event);
    } else {
        launchOverCells(m_queue, m_oneStep, m_device, m_layout.spotOf(inputs.constants.ny, inputs.constants.nz - 1),
                        planes.size(), event);
    }
}

void SlabKernels::fillAtRest(const SlabInputs& inputs, const PlaneRing& ring) {
    for (int i = 0; i < std::ssize(ring.buffers) && ring.slotsIn(i) > 0; ++i) {
        setArguments(m_fillAtRest, ring.buffers[i], inputs.constants, ring.slotsIn(i));
        launchOverCells(m_queue, m_fillAtRest, m_device, m_layout.pitch, ring.slotsIn(i));
    }
}

void SlabKernels::sample(cl::Kernel& launched, const SlabInputs& inputs, const PlaneRing& ring, const Sampling& samples,
                         const cl::Memory& values, int last) {
    setStateAndArguments(launched, inputs, ring, samples.box.x.first, samplesOf(samples), values, last);
    launchOverCells(m_queue, launched, m_device, samples.perColumn(), samples.columns());
}

void SlabKernels::writeFlow(const SlabInputs& inputs, const PlaneRing& ring, const CellBox& box,
                            const cl::Buffer& values) {
    sample(m_writeFlow, inputs, ring, {box}, values, 0);
}

void SlabKernels::readFlow(const SlabInputs& inputs, const PlaneRing& ring, const Sampling& samples,
                           const cl::Buffer& values, int firstValue) {
    sample(m_readFlow, inputs, ring, samples, values, firstValue);
}

void SlabKernels::paintFlow(const SlabInputs& inputs, const PlaneRing& ring, const Sampling& samples,
                            const cl::Memory& image, int width) {
    if (m_paintFlow() == nullptr) m_paintFlow = cl::Kernel(m_scalar, "paintFlow");  // only devices with images have it
    sample(m_paintFlow, inputs, ring, samples, image, width);
}

std::vector<kernel::Tally> SlabKernels::survey(const SlabInputs& inputs, const PlaneRing& ring, Range planes,
                                               bool withChecksum) {
    launchSurvey(m_queue, m_survey, m_device, inputs, ring, planes, withChecksum, m_tallies);
    std::vector<kernel::Tally> tallies(surveyGroups(m_device));
    m_queue.enqueueReadBuffer(m_tallies, CL_TRUE, 0, tallies.size() * sizeof(kernel::Tally), tallies.data());
    return tallies;
}

}  // namespace flumen
