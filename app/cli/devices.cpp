#include "cli/commands.hpp"
#include "cli/printing.hpp"

namespace flumen {

void listDevices(const Invocation& invocation) {
    Json list = Json::array();
    std::string text;
    for (const Device& device : findDevices()) {
        const char* kind = device.isCpu ? "CPU" : "GPU";
        list.push_back({{"index", device.index},
                        {"name", device.name},
                        {"platform", device.platformName},
                        {"type", kind},
                        {"compute_units", device.computeUnits},
                        {"memory_bytes", device.memoryBytes}});
        text +=
            fmt::format("{}  {}\n   {} on {}, {} compute units, {:.1f} GiB\n", device.index, device.name, kind,
                        device.platformName, device.computeUnits, static_cast<double>(device.memoryBytes) / (1 << 30));
    }
    invocation.json ? printJson(list) : printText(text);
}

}  // namespace flumen
