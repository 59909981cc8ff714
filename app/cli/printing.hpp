#pragma once
#include <nlohmann/json.hpp>

#include "runner/report.hpp"

namespace flumen {

using Json = nlohmann::ordered_json;

/// Writes to standard output, and throws an Error if that fails.
void printText(std::string_view text);
void printJson(const Json& value);
/// Writes one line to standard error.
void printMessage(std::string_view message);

Json toJson(const Report& report);
std::string toText(const Report& report);

}  // namespace flumen
