#include "faults/fault_layer.hpp"

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_layer.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>

namespace flumen::faults {
namespace {

std::atomic<Fault> injected = Fault::none;
std::atomic<const void*> victim = nullptr;
const cl_icd_dispatch* driver = nullptr;
cl_icd_dispatch layer{};

cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t* offset, const size_t* global,
              const size_t* local, cl_uint waits, const cl_event* waitList, cl_event* event) {
    std::array<cl_device_id, 1> device{};
    driver->clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof device, device.data(), nullptr);
    if (device[0] == victim && (injected == Fault::launchFails || injected == Fault::launchHangs)) {
        injected.wait(Fault::launchHangs);
        return CL_OUT_OF_RESOURCES;
    }
    return driver->clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, waits, waitList, event);
}

cl_mem allocate(cl_context context, cl_mem_flags flags, size_t size, void* host, cl_int* error) {
    std::array<cl_device_id, 16> devices{};
    driver->clGetContextInfo(context, CL_CONTEXT_DEVICES, sizeof devices, devices.data(), nullptr);
    if (injected == Fault::allocationFails && std::ranges::count(devices, victim.load()) > 0) {
        *error = CL_MEM_OBJECT_ALLOCATION_FAILURE;
        return nullptr;
    }
    return driver->clCreateBuffer(context, flags, size, host, error);
}

cl_int build(cl_program program, cl_uint count, const cl_device_id* devices, const char* options,
             void (*notify)(cl_program, void*), void* data) {
    const bool fails = injected == Fault::buildFails && devices[0] == victim;
    return driver->clBuildProgram(program, count, devices, fails ? "-DLANES=3" : options, notify, data);
}

cl_int acquire(cl_command_queue queue, cl_uint count, const cl_mem* objects, cl_uint waits, const cl_event* waitList,
               cl_event* event) {
    return injected == Fault::sharingFails
               ? CL_INVALID_GL_OBJECT
               : driver->clEnqueueAcquireGLObjects(queue, count, objects, waits, waitList, event);
}

}  // namespace

void inject(Fault fault, const void* device) {
    victim = device;
    injected = fault;
    injected.notify_all();
}

}  // namespace flumen::faults

// NOLINTBEGIN(readability-identifier-naming): the names are those of cl_layer.h
cl_int clGetLayerInfo(cl_layer_info param_name, size_t /*param_value_size*/, void* param_value,
                      size_t* param_value_size_ret) {
    const cl_layer_api_version version = CL_LAYER_API_VERSION_100;
    if (param_name != CL_LAYER_API_VERSION) return CL_INVALID_VALUE;
    if (param_value != nullptr) std::memcpy(param_value, &version, sizeof version);
    if (param_value_size_ret != nullptr) *param_value_size_ret = sizeof version;
    return CL_SUCCESS;
}

cl_int clInitLayer(cl_uint num_entries, const cl_icd_dispatch* target_dispatch, cl_uint* num_entries_ret,
                   const cl_icd_dispatch** layer_dispatch_ret) {
    using namespace flumen::faults;
    driver = target_dispatch;
    layer.clEnqueueNDRangeKernel = launch;
    layer.clCreateBuffer = allocate;
    layer.clBuildProgram = build;
    layer.clEnqueueAcquireGLObjects = acquire;
    *layer_dispatch_ret = &layer;
    *num_entries_ret = std::min<cl_uint>(num_entries, sizeof layer / sizeof(void*));
    return CL_SUCCESS;
}
// NOLINTEND(readability-identifier-naming)
