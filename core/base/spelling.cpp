#include "base/spelling.hpp"

#include <algorithm>
#include <cctype>
#include <numeric>

namespace flumen {
namespace {

std::size_t editDistance(std::string_view from, std::string_view to) {
    const auto lower = [](char letter) { return std::tolower(static_cast<unsigned char>(letter)); };
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t replaced = diagonal + (lower(letter) == lower(to[i - 1]) ? 0 : 1);
            diagonal = row[i];
            row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
        }
    }
    return row.back();
}

}  // namespace

std::string trimmed(std::string text) {
    text.erase(text.find_last_not_of(" \n") + 1);
    return text.erase(0, text.find_first_not_of(" \n"));
}

std::string nearestWord(std::string_view word, const std::vector<std::string>& candidates) {
    return std::ranges::min(candidates, {}, [&](const std::string& other) { return editDistance(word, other); });
}

}  // namespace flumen
