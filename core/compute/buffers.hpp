#pragma once
#include <span>
#include <vector>

#include "compute/devices.hpp"

namespace flumen {

/// A buffer of `bytes` with undefined contents. Where the device is the host it computes in our memory, with no copy.
cl::Buffer deviceBuffer(const cl::Context& context, const Device& device, std::size_t bytes);

/// A buffer that starts with `contents`: in host memory where the device is the host, and copied over otherwise.
cl::Buffer deviceBuffer(const cl::Context& context, const Device& device, std::span<const std::byte> contents);

/// A buffer that starts with `items`. OpenCL has no empty buffers, so for none it has room for one.
template <class Item>
cl::Buffer tableBuffer(const cl::Context& context, const Device& device, const std::vector<Item>& items) {
    if (items.empty()) return deviceBuffer(context, device, sizeof(Item));
    return deviceBuffer(context, device, std::as_bytes(std::span(items)));
}

/// A buffer for passing values through, which grows as needed.
class ScratchBuffer {
public:
    ScratchBuffer(cl::Context context, Device device) : m_context(std::move(context)), m_device(std::move(device)) {}
    /// Growing loses its contents.
    const cl::Buffer& reserve(std::size_t bytes);
    [[nodiscard]] const cl::Buffer& buffer() const { return m_buffer; }

private:
    cl::Context m_context;
    Device m_device;
    cl::Buffer m_buffer;
    std::size_t m_bytes = 0;
};

/// Sub-buffers of these sizes, cut from one new buffer. They never overlap, and suit every device of the context.
std::vector<cl::Buffer> subBuffers(const cl::Context& context, const std::vector<std::size_t>& sizes);

/// Host memory that the driver can move to and from the device while kernels run.
class PinnedMemory {
public:
    PinnedMemory(const cl::CommandQueue& queue, std::size_t bytes);
    PinnedMemory(const PinnedMemory&) = delete;
    PinnedMemory& operator=(const PinnedMemory&) = delete;
    ~PinnedMemory();

    [[nodiscard]] std::byte* data() const { return m_data; }

private:
    cl::CommandQueue m_queue;
    cl::Buffer m_buffer;
    std::byte* m_data;
};

}  // namespace flumen
