#pragma once
#include <QOpenGLContext>
#include <vector>

#include "compute/opencl.hpp"

/// What is particular to the window system.
namespace flumen {

/// The properties that name `context` to OpenCL, as cl_khr_gl_sharing lists them. None for an unknown window system.
std::vector<cl_context_properties> sharingProperties(const QOpenGLContext& context);

}  // namespace flumen
