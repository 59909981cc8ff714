#pragma once
#include <string>
#include <vector>

namespace flumen {

/// A line of a table that people have typed, or saved from a spreadsheet.
struct NumberRow {
    enum class Kind {
        numbers,  ///< two or more, which a remark may follow
        blank,
        words,
        lacking,  ///< a number, and then dots or dashes in place of the next
        broken,   ///< a number, and then something else or nothing
    };
    Kind kind = Kind::blank;
    int line = 0;
    std::vector<double> numbers;
    bool hasNumberInBrackets = false;
};

/// Spaces, tabs, commas or semicolons part the columns. A comma is a decimal one in a row that has no point, and whose
/// columns something else parts.
std::vector<NumberRow> numberRowsOf(std::string_view bytes);

}  // namespace flumen
