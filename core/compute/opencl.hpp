#pragma once
#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#include <CL/opencl.hpp>
#include <exception>
#include <string>

namespace flumen {

/// What went wrong, in words. It knows the OpenCL errors that a user can meet, and running out of memory.
std::string describe(const std::exception& error);

/// Sets a kernel's arguments in the order of its signature.
template <class... Args>
void setArguments(cl::Kernel& kernel, const Args&... args) {
    cl_uint index = 0;
    (kernel.setArg(index++, args), ...);
}

}  // namespace flumen
