#pragma once
#include <map>
#include <string_view>

namespace flumen {

/// Text files that the build put inside the program, by their path under the embedded folder.
using EmbeddedFiles = std::map<std::string_view, std::string_view, std::less<>>;

}  // namespace flumen
