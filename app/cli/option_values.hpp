#pragma once
#include <cstdint>
#include <string>

#include "balance/team.hpp"

namespace flumen {

/// These throw an InputError that names the option and says what it takes.
double parseNumber(std::string_view option, const std::string& text, double least, double most);
std::int64_t parseCount(std::string_view option, const std::string& text, double least, double most);

/// A width, or a width and a height like 1920x1080. A height that is left out is 0.
glm::ivec2 parseSize(std::string_view option, const std::string& text, int most);

/// The members that the texts of --devices, --split and --throttle describe.
std::vector<Member> parseMembers(const std::string& devices, const std::string& split,
                                 const std::optional<std::string>& throttle);

}  // namespace flumen
