#include "compute/machine.hpp"

#include <fmt/format.h>

#include "base/embedded.hpp"

namespace flumen {

const EmbeddedFiles& kernelFiles();

namespace {

cl::Program build(const cl::Context& context, const Device& device, const ProgramRecipe& recipe,
                  const Machine::WarmUp& warmUp) {
    std::string source;
    for (const std::string& file : recipe.files)
        source += fmt::format("#line 1 \"{}\"\n{}", file, kernelFiles().at(file));
    try {
        cl::Program program(context, source);
        // Drivers print warnings on standard error, where they would pass for ours.
        program.build({device.handle}, ("-cl-std=CL1.2 -w " + recipe.options).c_str());
        if (warmUp) {
            const cl::CommandQueue queue(context, device.handle);
            warmUp(program, queue);
            queue.finish();
        }
        return program;
    } catch (const cl::Error& error) {
        throw DeviceError(device, describe(error));
    }
}

bool hasFailed(const std::shared_future<cl::Program>& program) {
    try {
        if (isFinished(program)) program.get();
        return false;
    } catch (const DeviceError&) {
        return true;
    }
}

}  // namespace

bool isFinished(const std::shared_future<cl::Program>& program) {
    return program.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

Machine::Machine(std::vector<Device> devices, ContextMaker contextMaker)
    : m_devices(std::move(devices)), m_contextMaker(std::move(contextMaker)) {}

const Device& Machine::device(int index) const {
    if (index >= 0 && index < std::ssize(m_devices)) return m_devices[index];
    std::vector<std::string> choices;
    for (const Device& device : m_devices) choices.push_back(fmt::format("{} ({})", device.index, device.name));
    throw InputError("There is no device {}. Choose from: {}.", index, fmt::join(choices, ", "));
}

const cl::Context& Machine::context(const Device& device) {
    if (const auto found = m_contexts.find(device.platform()); found != m_contexts.end()) return found->second;

    std::vector<Device> family;
    std::vector<cl::Device> handles;
    for (const Device& other : m_devices) {
        if (other.platform() != device.platform()) continue;
        family.push_back(other);
        handles.push_back(other.handle);
    }
    try {
        std::optional<cl::Context> context = m_contextMaker ? m_contextMaker(family) : std::nullopt;
        const std::array<cl_context_properties, 3> properties{
            CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(device.platform()), 0};
        return m_contexts[device.platform()] = context ? *context : cl::Context(handles, properties.data());
    } catch (const cl::Error& error) {
        throw DeviceError(device, describe(error));
    }
}

std::shared_future<cl::Program> Machine::program(const Device& device, const ProgramRecipe& recipe, WarmUp warmUp) {
    std::shared_future<cl::Program>& program = m_programs[{device.index, recipe}];
    if (program.valid() && !hasFailed(program)) return program;
    try {
        program = std::async(std::launch::async, build, context(device), device, recipe, std::move(warmUp));
    } catch (const DeviceError&) {
        std::promise<cl::Program> noContext;
        noContext.set_exception(std::current_exception());
        program = noContext.get_future();
    }
    return program;
}

}  // namespace flumen
