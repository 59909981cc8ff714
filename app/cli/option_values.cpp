#include "cli/option_values.hpp"

#include <charconv>
#include <cmath>
#include <sstream>

#include "base/spelling.hpp"

namespace flumen {
namespace {

std::optional<double> numberIn(std::string_view text, double least, double most) {
    double value = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
    return error == std::errc() && end == text.end() && value >= least && value <= most ? std::optional(value)
                                                                                        : std::nullopt;
}

std::vector<std::string> itemsOf(const std::string& list) {
    std::vector<std::string> items;
    std::istringstream stream(list + ',');
    for (std::string item; std::getline(stream, item, ',');) items.push_back(trimmed(item));
    return items;
}

std::vector<std::string> onePerMember(std::string_view option, const std::string& list, std::size_t members) {
    std::vector<std::string> items = itemsOf(list);
    if (items.size() != members) {
        throw InputError("{} \"{}\" has {} value(s), but --devices names {}. Give one value per device.", option, list,
                         items.size(), members);
    }
    return items;
}

/// Numbers alone are ratios. Beside an "auto" they are per cent, and the automatic shares divide the rest.
void applySplit(const std::string& split, std::vector<Member>& members) {
    const std::vector<std::string> items = onePerMember("--split", split, members.size());
    double sum = 0;
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (items[i] == "auto") continue;
        members[i].share = numberIn(
            std::string_view(items[i]).substr(0, items[i].size() - (items[i].ends_with('%') ? 1 : 0)), 0, 1e15);
        if (!members[i].share) {
            throw InputError(R"(--split: "{}" is not a share. Give numbers of 0 or more, like 70,30, or "auto".)",
                             items[i]);
        }
        sum += *members[i].share;
    }
    const bool inPerCent = std::ranges::count(items, "auto") > 0;
    if (inPerCent && sum > 100) {
        throw InputError(R"(--split: beside "auto", shares are per cent, and these add up to {:g}. Lower them.)", sum);
    }
    for (Member& member : members) {
        if (member.share && sum > 0) *member.share /= inPerCent ? 100 : sum;
    }
}

}  // namespace

double parseNumber(std::string_view option, const std::string& text, double least, double most) {
    if (const auto value = numberIn(text, least, most)) return *value;
    throw InputError("{} takes a number from {:g} to {:g}, not \"{}\".", option, least, most, text);
}

std::int64_t parseCount(std::string_view option, const std::string& text, double least, double most) {
    if (const auto value = numberIn(text, least, most); value && *value == std::floor(*value))
        return std::llround(*value);
    throw InputError("{} takes a whole number from {:g} to {:g}, not \"{}\".", option, least, most, text);
}

glm::ivec2 parseSize(std::string_view option, const std::string& text, int most) {
    const std::size_t times = text.find_first_of("xX");
    return {parseCount(option, text.substr(0, times), 16, most),
            times == std::string::npos ? 0 : parseCount(option, text.substr(times + 1), 16, most)};
}

std::vector<Member> parseMembers(const std::string& devices, const std::string& split,
                                 const std::optional<std::string>& throttle) {
    std::vector<Member> members;
    for (const std::string& item : itemsOf(devices)) {
        const std::optional<double> index = numberIn(item, 0, 1e6);
        if (!index || *index != std::floor(*index)) {
            throw InputError("--devices: \"{}\" is not a device's index. `flumen devices` lists them.", item);
        }
        members.push_back({.id = static_cast<int>(members.size()), .device = static_cast<int>(*index)});
    }
    if (split != "auto") applySplit(split, members);
    if (throttle) {
        const std::vector<std::string> items = onePerMember("--throttle", *throttle, members.size());
        for (Member& member : members) member.throttle = parseNumber("--throttle", items[member.id], lowestThrottle, 1);
    }
    return members;
}

}  // namespace flumen
