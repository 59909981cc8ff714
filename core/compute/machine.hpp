#pragma once
#include <functional>
#include <future>
#include <map>
#include <optional>

#include "compute/devices.hpp"

namespace flumen {

struct ProgramRecipe {
    std::vector<std::string> files;  ///< under kernels/, joined in this order
    std::string options;
    auto operator<=>(const ProgramRecipe&) const = default;  // NOLINT(modernize-use-nullptr): it misreads <=>
};

/// Whether a build has ended, well or badly.
bool isFinished(const std::shared_future<cl::Program>& program);

/// The devices of this computer, with one context per platform and every program built so far. For one thread.
class Machine {
public:
    /// Lets the window make a platform's context itself, to share textures with it. No answer means a plain one.
    using ContextMaker = std::function<std::optional<cl::Context>(const std::vector<Device>& ofOnePlatform)>;
    /// Runs each kernel once, since some drivers only finish compiling at the first launch.
    using WarmUp = std::function<void(const cl::Program&, const cl::CommandQueue&)>;

    explicit Machine(std::vector<Device> devices, ContextMaker contextMaker = {});

    [[nodiscard]] const std::vector<Device>& devices() const { return m_devices; }
    /// Throws an InputError that lists the devices if there is no such index.
    [[nodiscard]] const Device& device(int index) const;
    const cl::Context& context(const Device& device);

    /// Starts the build on another thread, unless it is done or under way. A failed build holds a DeviceError.
    std::shared_future<cl::Program> program(const Device& device, const ProgramRecipe& recipe, WarmUp warmUp = {});

private:
    std::vector<Device> m_devices;
    ContextMaker m_contextMaker;
    std::map<cl_platform_id, cl::Context> m_contexts;
    std::map<std::pair<int, ProgramRecipe>, std::shared_future<cl::Program>> m_programs;
};

}  // namespace flumen
