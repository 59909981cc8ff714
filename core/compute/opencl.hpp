#pragma once
#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#include <CL/opencl.hpp>
#include <exception>
#include <span>
#include <string>

namespace flumen {

/// What went wrong, in words. It knows the OpenCL errors that a user can meet, and running out of memory.
std::string describe(const std::exception& error);

/// Stands for `count` arguments: these buffers, and then the last of them again.
struct BufferArguments {
    std::span<const cl::Buffer> buffers;
    int count = 1;
};

template <class Arg>
void setNextArgument(cl::Kernel& kernel, cl_uint& index, const Arg& arg) {
    kernel.setArg(index++, arg);
}
inline void setNextArgument(cl::Kernel& kernel, cl_uint& index, const BufferArguments& args) {
    for (int i = 0; i < args.count; ++i)
        kernel.setArg(index++, args.buffers[std::min<std::size_t>(i, args.buffers.size() - 1)]);
}

/// Sets a kernel's arguments in the order of its signature.
template <class... Args>
void setArguments(cl::Kernel& kernel, const Args&... args) {
    cl_uint index = 0;
    (setNextArgument(kernel, index, args), ...);
}

}  // namespace flumen
