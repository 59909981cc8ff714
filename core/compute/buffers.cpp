#include "compute/buffers.hpp"

#include <algorithm>
#include <memory>
#include <numeric>

#include "base/system.hpp"
#include "lattice/grid.hpp"

namespace flumen {
namespace {

cl::Buffer inHostMemory(const cl::Context& context, std::size_t bytes, std::span<const std::byte> contents) {
    std::unique_ptr<std::byte, decltype(&freePages)> memory(allocatePages(bytes), freePages);
    std::ranges::copy(contents, memory.get());
    cl::Buffer buffer(context, CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR, bytes, memory.get());
    // The driver may go on using the memory after our last handle is gone.
    buffer.setDestructorCallback([](cl_mem, void* pages) { freePages(pages); }, memory.get());
    std::ignore = memory.release();
    return buffer;
}

}  // namespace

cl::Buffer deviceBuffer(const cl::Context& context, const Device& device, std::size_t bytes) {
    return device.isCpu ? inHostMemory(context, bytes, {}) : cl::Buffer(context, CL_MEM_READ_WRITE, bytes);
}

cl::Buffer deviceBuffer(const cl::Context& context, const Device& device, std::span<const std::byte> contents) {
    if (device.isCpu) return inHostMemory(context, contents.size(), contents);
    return {context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, contents.size(),
            const_cast<std::byte*>(contents.data())};
}

const cl::Buffer& ScratchBuffer::reserve(std::size_t bytes) {
    if (bytes > m_bytes) {
        m_buffer = deviceBuffer(m_context, m_device, bytes);
        m_bytes = bytes;
    }
    return m_buffer;
}

std::vector<cl::Buffer> subBuffers(const cl::Context& context, const std::vector<std::size_t>& sizes) {
    std::size_t alignment = 1;
    for (const cl::Device& device : context.getInfo<CL_CONTEXT_DEVICES>()) {
        alignment = std::lcm<std::size_t>(alignment, device.getInfo<CL_DEVICE_MEM_BASE_ADDR_ALIGN>() / 8);
    }
    std::vector<cl_buffer_region> regions;
    std::size_t end = 0;
    for (const std::size_t size : sizes) {
        regions.push_back({roundUp(end, alignment), size});
        end = regions.back().origin + size;
    }
    cl::Buffer whole(context, CL_MEM_READ_WRITE, end);
    std::vector<cl::Buffer> parts;
    parts.reserve(regions.size());
    for (const cl_buffer_region& region : regions) {
        parts.push_back(whole.createSubBuffer(CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &region));
    }
    return parts;
}

PinnedMemory::PinnedMemory(const cl::CommandQueue& queue, std::size_t bytes)
    : m_queue(queue),
      m_buffer(queue.getInfo<CL_QUEUE_CONTEXT>(), CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, bytes),
      m_data(static_cast<std::byte*>(queue.enqueueMapBuffer(m_buffer, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, bytes))) {
}

PinnedMemory::~PinnedMemory() {
    // The C calls, since a lost device must not throw from here. Nor must a hung one be waited for.
    clEnqueueUnmapMemObject(m_queue(), m_buffer(), m_data, 0, nullptr, nullptr);
    clFlush(m_queue());
}

}  // namespace flumen
