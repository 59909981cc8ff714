#pragma once
#include <string>

#include "output/observation.hpp"

/// How figures read in the window, over the flow and in the docks alike.
namespace flumen {

std::string withSeparators(std::int64_t count);
/// A dash where nothing has been measured.
std::string mlupsText(double mlups);
std::string reynoldsText(double reynolds);
std::string probeText(const std::optional<ProbeReading>& reading, int dimensions);
/// Its name and coefficients, or a dash if no fluid touches it.
std::string bodyText(const BodyReading& body);
std::string resolutionText(const Grid& needed);
/// Empty where the flow has none.
std::string permeabilityText(const Bulk& bulk);

}  // namespace flumen
