#pragma once
#include <string>

#include "output/probes.hpp"

/// How figures read in the window, over the flow and in the docks alike.
namespace flumen {

std::string withSeparators(std::int64_t count);
/// A dash where nothing has been measured.
std::string mlupsText(double mlups);
std::string reynoldsText(double reynolds);
std::string probeText(const std::optional<ProbeReading>& reading);

}  // namespace flumen
