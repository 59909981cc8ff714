#include "output/csv.hpp"
#include <fmt/format.h>
#include <limits>
#include "base/files.hpp"

namespace flumen {

std::string csvText(std::string_view text) {
    const std::size_t first = text.find_first_not_of(' ');
    std::string cell =
        first != std::string_view::npos && std::string_view("=+-@\t\r\n").find(text[first]) != std::string_view::npos
            ? "\"'"
            : "\"";
    for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
    return cell + '"';
}

StepTable::StepTable(std::filesystem::path path, std::string_view columns, std::int64_t firstStep)
    : m_path(std::move(path)), m_text(fmt::format("step,{}\r\n", columns)) {
    if (firstStep == 0 || !exists(m_path)) return;
    const std::string earlier = readStart(m_path, std::numeric_limits<std::size_t>::max());
    if (!earlier.starts_with(m_text)) return;
    std::size_t end = m_text.size();
    while (end < earlier.size() && std::atoll(&earlier[end]) < firstStep) {
        for (bool isQuoted = false; end < earlier.size() && (earlier[end++] != '\n' || isQuoted);)
            isQuoted = isQuoted != (earlier[end - 1] == '"');
    }
    m_text = earlier.substr(0, end);
}

void StepTable::add(std::int64_t step, std::string_view cells) { m_text += fmt::format("{},{}\r\n", step, cells); }

void StepTable::save() const { saveFile(m_path, m_text); }

}  // namespace flumen
