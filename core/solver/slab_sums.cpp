#include "solver/slab_sums.hpp"

#include <cmath>

namespace flumen {
namespace {

constexpr std::size_t loadParts = kernel::LOAD_PARTS;

}  // namespace

double fromFixedPoint(FixedSum sum) {
    return std::ldexp(static_cast<double>(static_cast<std::int64_t>(sum)), -kernel::SUM_FIXED_POINT_BITS);
}

SlabSums::SlabSums(const cl::Program& program, const Device& device, cl::CommandQueue queue)
    : m_device(device),
      m_queue(std::move(queue)),
      m_context(m_queue.getInfo<CL_QUEUE_CONTEXT>()),
      m_sumLoads(program, "sumLoads"),
      m_shiftAndWeigh(program, "shiftAndWeigh"),
      m_groupSize(std::min(summingGroupSize(m_sumLoads, device), summingGroupSize(m_shiftAndWeigh, device))),
      m_sums(m_context, device) {}

void SlabSums::warmUp(const cl::Program& program, const Device& device, const cl::CommandQueue& queue,
                      int buffersPerRing) {
    SlabSums sums(program, device, queue);
    sums.m_terms = sums.m_starts = tableBuffer(sums.m_context, device, std::vector{0, 0});
    sums.m_groupBodies = {0};
    const SlabInputs inputs{.buffersPerRing = buffersPerRing, .cells = sums.m_terms};
    const PlaneRing ring{.buffers = {sums.m_terms}, .capacity = 1};
    sums.beginLoads(1, 1);
    sums.sampleLoads(inputs, ring, {});
    sums.shiftAndWeigh(inputs, ring, {kernel::Run{}});
}

void SlabSums::setWalls(const WallTables& tables) {
    m_terms = tableBuffer(m_context, m_device, tables.terms);
    m_starts = tableBuffer(m_context, m_device, tables.groupStarts);
    m_groupBodies = tables.groupBodies;
}

void SlabSums::beginLoads(int bodies, int samples) {
    m_bodies = bodies;
    m_groups = static_cast<int>(std::ranges::lower_bound(m_groupBodies, bodies) - m_groupBodies.begin());
    m_samples = 0;
    m_sums.reserve(sizeof(FixedSum) * loadParts * m_groups * samples);
}

void SlabSums::sampleLoads(const SlabInputs& inputs, const PlaneRing& ring, Range planes) {
    const int firstSum = m_samples++ * m_groups * kernel::LOAD_PARTS;
    if (m_groups == 0) return;
    setStateAndArguments(m_sumLoads, inputs, ring, planes.first, planes.first, planes.end, m_terms, m_starts,
                         m_sums.buffer(), firstSum, cl::Local(m_groupSize * sizeof(FixedSum)));
    m_queue.enqueueNDRangeKernel(m_sumLoads, cl::NullRange, m_groupSize * m_groups, m_groupSize);
}

std::vector<FixedSum> SlabSums::takeLoads() {
    const std::vector<FixedSum> ofGroups = read(loadParts * m_groups * m_samples);
    std::vector<FixedSum> loads(loadParts * m_bodies * m_samples);
    for (std::size_t i = 0; i < ofGroups.size(); ++i) {
        const std::size_t sample = i / loadParts / m_groups;
        loads[(sample * m_bodies + m_groupBodies[i / loadParts % m_groups]) * loadParts + i % loadParts] += ofGroups[i];
    }
    return loads;
}

std::vector<FixedSum> SlabSums::shiftAndWeigh(const SlabInputs& inputs, const PlaneRing& ring,
                                              const std::vector<kernel::Run>& runs) {
    if (runs.empty()) return {};
    const cl::Buffer table = tableBuffer(m_context, m_device, runs);
    setStateAndArguments(m_shiftAndWeigh, inputs, ring, runs.front().x, table,
                         m_sums.reserve(sizeof(FixedSum) * runs.size()), cl::Local(m_groupSize * sizeof(FixedSum)));
    m_queue.enqueueNDRangeKernel(m_shiftAndWeigh, cl::NullRange, m_groupSize * runs.size(), m_groupSize);
    return read(runs.size());
}

std::vector<FixedSum> SlabSums::read(std::size_t count) {
    std::vector<FixedSum> sums(count);
    if (count > 0) m_queue.enqueueReadBuffer(m_sums.buffer(), CL_TRUE, 0, count * sizeof(FixedSum), sums.data());
    return sums;
}

}  // namespace flumen
