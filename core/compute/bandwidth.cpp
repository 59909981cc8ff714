#include "compute/bandwidth.hpp"

#include <bit>

#include "base/clock.hpp"
#include "compute/buffers.hpp"

namespace flumen {

double measureCopyBandwidth(Machine& machine, const Device& device) {
    const std::size_t bytes =
        std::bit_floor(std::min({std::uint64_t{1} << 30, device.largestBufferBytes, device.memoryBytes / 8}));
    const cl::Context& context = machine.context(device);
    const cl::CommandQueue queue(context, device.handle);
    cl::Kernel copy(machine.program(device, {{"fields/copy.cl"}, ""}).get(), "copy");
    cl::Buffer from = deviceBuffer(context, device, bytes);
    cl::Buffer to = deviceBuffer(context, device, bytes);

    // The best of several, since the first copies also pay for touching new pages.
    WallTime shortest = WallTime::max();
    for (int attempt = 0; attempt < 6; ++attempt) {
        setArguments(copy, from, to);
        const Clock::time_point start = Clock::now();
        queue.enqueueNDRangeKernel(copy, cl::NullRange, bytes / sizeof(cl_float4));
        queue.finish();
        if (attempt > 0) shortest = std::min(shortest, since(start));
        std::swap(from, to);
    }
    return 2 * static_cast<double>(bytes) / shortest.count();
}

}  // namespace flumen
