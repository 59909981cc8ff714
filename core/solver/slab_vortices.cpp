#include "solver/slab_vortices.hpp"

#include "kernels/surface_net.h"

namespace flumen {

SlabVortices::SlabVortices(const cl::Program& program, const Device& device, cl::CommandQueue queue)
    : m_device(device),
      m_queue(std::move(queue)),
      m_context(m_queue.getInfo<CL_QUEUE_CONTEXT>()),
      m_measureSwirl(program, "measureSwirl"),
      m_findVortices(program, "findVortices"),
      m_flow(m_context, device),
      m_calm(m_context, device),
      m_vertices(m_context, device),
      m_count(deviceBuffer(m_context, device, sizeof(int))) {}

void SlabVortices::warmUp(const cl::Program& program, const Device& device, const cl::CommandQueue& queue) {
    SlabVortices idle(program, device, queue);
    const kernel::Samples none{.rows = 1};
    const cl::Buffer& any = idle.m_count;
    setArguments(idle.m_measureSwirl, any, none, 0.F, any);
    setArguments(idle.m_findVortices, any, any, none, 0, 0, kernel::Constants{}, any, 0, any);
    for (const cl::Kernel& launched : {idle.m_measureSwirl, idle.m_findVortices})
        launchOverCells(queue, launched, device, 1, 1);
}

int SlabVortices::find(const VortexSearch& search, SlabKernels& kernels, const SlabInputs& inputs,
                       const PlaneRing& ring) {
    const auto& [before, after] = search.borders;
    const Sampling& own = search.own;
    const std::size_t count = before.size() + own.count() + after.size();
    const cl::Buffer& flow = m_flow.reserve(count * sizeof(CellFlow));
    for (const auto& [border, first] :
         {std::pair(std::span(before), std::size_t{0}), std::pair(std::span(after), count - after.size())}) {
        if (!border.empty())
            m_queue.enqueueWriteBuffer(flow, CL_TRUE, first * sizeof(CellFlow), border.size_bytes(), border.data());
    }
    kernels.readFlow(inputs, ring, own, flow, static_cast<int>(before.size()));

    kernel::Samples all = samplesOf(own);
    const int firstOwn = static_cast<int>(before.size()) / own.perColumn();
    all.x -= firstOwn * own.stride;
    all.columns = static_cast<int>(count) / own.perColumn();
    setArguments(m_measureSwirl, flow, all, search.level, m_calm.reserve(count * sizeof(float)));
    launchOverCells(m_queue, m_measureSwirl, m_device, own.perColumn(), all.columns);

    constexpr std::size_t quadBytes = 4 * sizeof(glm::vec4);
    const auto inWholeRows = [](int quads) { return quadBytes * roundUp<int>(quads, kernel::QUADS_PER_MESH_ROW); };
    m_queue.enqueueFillBuffer(m_count, 0, 0, sizeof(int));
    setArguments(m_findVortices, flow, m_calm.buffer(), all, firstOwn, firstOwn + own.columns(), inputs.constants,
                 m_vertices.reserve(inWholeRows(search.mostQuads)), search.mostQuads, m_count);
    launchOverCells(m_queue, m_findVortices, m_device, own.perColumn(), all.columns);
    int quads = 0;
    m_queue.enqueueReadBuffer(m_count, CL_TRUE, 0, sizeof quads, &quads);
    // Quads of no size fill the last row.
    if (const std::size_t used = quadBytes * quads; quads <= search.mostQuads && used < inWholeRows(quads)) {
        m_queue.enqueueFillBuffer(vertices(), 0.F, used, inWholeRows(quads) - used);
        m_queue.finish();
    }
    return quads;
}

}  // namespace flumen
