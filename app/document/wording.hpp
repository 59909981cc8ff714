#pragma once
#include <QString>
#include <string>

#include "lesson/tutor.hpp"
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

/// Three digits, or a dash for NaN.
std::string valueText(double value, const std::string& unit = "");
std::string settingText(const Control& control, std::optional<double> setting);
/// The theory and the error, or why they do not apply.
std::string verdictText(const LessonNumber& number, const LessonReading& reading);

/// A finite number, with a decimal point or a decimal comma.
std::optional<double> typedNumber(QString text);

}  // namespace flumen
