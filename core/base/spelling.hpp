#pragma once
#include <string>
#include <string_view>
#include <vector>

namespace flumen {

/// Without spaces or line breaks at either end.
std::string trimmed(std::string text);

/// The candidate that takes the fewest edits to reach from `word`. There must be at least one.
std::string nearestWord(std::string_view word, const std::vector<std::string>& candidates);

}  // namespace flumen
