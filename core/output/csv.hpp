#pragma once
#include <filesystem>
#include <string>

namespace flumen {

/// Text in quotes, as RFC 4180 has it. What a spreadsheet would take for a formula gets an apostrophe before it.
std::string csvText(std::string_view text);

/// A table whose rows begin with their step.
class StepTable {
public:
    /// It keeps the rows before `firstStep` of the same table at `path`, if there is one.
    StepTable(std::filesystem::path path, std::string_view columns, std::int64_t firstStep);

    void add(std::int64_t step, std::string_view cells);

    void save() const;

private:
    std::filesystem::path m_path;
    std::string m_text;
};

}  // namespace flumen
