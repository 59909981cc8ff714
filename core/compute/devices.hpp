#pragma once
#include <cstdint>
#include <string>
#include <vector>

#include "base/errors.hpp"
#include "compute/opencl.hpp"

namespace flumen {

/// An OpenCL device, and the limits that it states.
struct Device {
    int index = 0;  ///< as `flumen devices` lists it
    std::string name;
    std::string platformName;
    cl::Device handle;
    cl::Platform platform;
    bool isCpu = false;
    bool sharesHostMemory = false;
    bool hasFp64 = false;
    int computeUnits = 0;
    int megahertz = 0;
    int floatLanes = 1;
    std::size_t largestGroup = 0;  ///< work-items along the first axis of a work-group
    std::uint64_t localBytes = 0;
    std::uint64_t memoryBytes = 0;
    std::uint64_t largestBufferBytes = 0;
    std::size_t alignmentBytes = 0;  ///< of a sub-buffer's start

    [[nodiscard]] bool hasExtension(std::string_view extension) const;
    [[nodiscard]] bool sharesProcessorWith(const Device& other) const {
        return index == other.index || (isCpu && other.isCpu);
    }
};

/// A device failed. What it held is lost.
class DeviceError : public Error {
public:
    DeviceError(const Device& device, std::string_view cause)
        : Error("Device {} ({}) failed: {}.", device.index, device.name, cause), m_device(device.index) {}
    [[nodiscard]] int device() const { return m_device; }

private:
    int m_device;
};

/// Every device that can build and run kernels, GPUs first. A broken driver does not hide the others.
/// Throws an Error that says what to install when there is none.
std::vector<Device> findDevices();

/// Call it before there is a second thread. A driver may set environment variables as it loads, as PoCL does, which
/// crashes a thread that is reading one.
void loadDrivers();

}  // namespace flumen
