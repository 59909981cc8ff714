#include "compute/devices.hpp"

#include <algorithm>

#include "base/spelling.hpp"

namespace flumen {
namespace {

Device inspect(const cl::Platform& platform, const cl::Device& handle) {
    return {
        .name = trimmed(handle.getInfo<CL_DEVICE_NAME>()),
        .platformName = platform.getInfo<CL_PLATFORM_NAME>(),
        .handle = handle,
        .platform = platform,
        .isCpu = (handle.getInfo<CL_DEVICE_TYPE>() & (CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU)) == CL_DEVICE_TYPE_CPU,
        .sharesHostMemory = handle.getInfo<CL_DEVICE_HOST_UNIFIED_MEMORY>() == CL_TRUE,
        .hasFp64 = handle.getInfo<CL_DEVICE_EXTENSIONS>().find("cl_khr_fp64") != std::string::npos,
        .computeUnits = static_cast<int>(handle.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>()),
        .megahertz = static_cast<int>(handle.getInfo<CL_DEVICE_MAX_CLOCK_FREQUENCY>()),
        .floatLanes = static_cast<int>(handle.getInfo<CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT>()),
        .largestGroup = std::min(handle.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>(),
                                 handle.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>().at(0)),
        .localBytes = handle.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>(),
        .memoryBytes = handle.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>(),
        .largestBufferBytes = handle.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>(),
        .alignmentBytes = handle.getInfo<CL_DEVICE_MEM_BASE_ADDR_ALIGN>() / 8};
}

void collect(const cl::Platform& platform, std::vector<Device>& devices) {
    std::vector<cl::Device> handles;
    platform.getDevices(CL_DEVICE_TYPE_ALL, &handles);
    for (const cl::Device& handle : handles) {
        if (handle.getInfo<CL_DEVICE_AVAILABLE>() == CL_TRUE &&
            handle.getInfo<CL_DEVICE_COMPILER_AVAILABLE>() == CL_TRUE) {
            devices.push_back(inspect(platform, handle));
        }
    }
}

}  // namespace

bool Device::hasExtension(std::string_view extension) const {
    return (" " + handle.getInfo<CL_DEVICE_EXTENSIONS>() + " ").find(fmt::format(" {} ", extension)) !=
           std::string::npos;
}

std::vector<Device> findDevices() {
    std::vector<cl::Platform> platforms;
    std::string trouble = "no installed driver has one";
    try {
        cl::Platform::get(&platforms);
    } catch (const cl::Error&) {
        trouble = "no OpenCL driver is installed";
    }
    std::vector<Device> devices;
    for (const cl::Platform& platform : platforms) {
        try {
            collect(platform, devices);
        } catch (const cl::Error& error) {
            trouble = describe(error);
        }
    }
    if (devices.empty()) {
        throw Error(
            "No OpenCL device was found: {}. Install PoCL to compute on the CPU (sudo apt install "
            "pocl-opencl-icd), or the OpenCL driver for your GPU.",
            trouble);
    }
    std::ranges::stable_sort(devices, {}, [](const Device& device) {
        return std::tuple(device.isCpu, device.isCpu ? -device.floatLanes : static_cast<int>(device.sharesHostMemory));
    });
    for (int index = 0; Device & device : devices) device.index = index++;
    return devices;
}

void loadDrivers() {
    try {
        findDevices();
    } catch (const Error&) {
        // Whoever needs a device will hear of it.
    }
}

}  // namespace flumen
