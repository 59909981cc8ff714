#include "compute/opencl.hpp"

#include <fmt/core.h>

#include "base/spelling.hpp"

namespace flumen {
namespace {

const char* meaningOf(cl_int code) {
    switch (code) {
        case CL_MEM_OBJECT_ALLOCATION_FAILURE:
        case CL_INVALID_BUFFER_SIZE:
            return "the device is out of memory";
        case CL_OUT_OF_HOST_MEMORY:
            return "the computer is out of memory";
        case CL_OUT_OF_RESOURCES:
            return "the device ran out of resources or was reset";
        case CL_DEVICE_NOT_AVAILABLE:
        case CL_INVALID_COMMAND_QUEUE:
        case CL_INVALID_CONTEXT:
            return "the device was lost";
        default:
            return "the driver reported an error";
    }
}

}  // namespace

std::string describe(const std::exception& error) {
    if (const auto* build = dynamic_cast<const cl::BuildError*>(&error);
        build != nullptr && !build->getBuildLog().empty()) {
        constexpr std::size_t longestLog = 1000;
        return "its driver could not build the kernels: " +
               trimmed(build->getBuildLog().front().second.substr(0, longestLog));
    }
    if (const auto* call = dynamic_cast<const cl::Error*>(&error)) {
        return fmt::format("{} ({} returned {})", meaningOf(call->err()), call->what(), call->err());
    }
    if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr) return meaningOf(CL_OUT_OF_HOST_MEMORY);
    return error.what();
}

}  // namespace flumen
