#pragma once
#include <toml++/toml.h>

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "scene/expression.hpp"
#include "scene/formula.hpp"

namespace flumen {

/// One value of a TOML document, read as the type that is wanted. A mismatch throws an InputError naming its line.
class Entry {
public:
    Entry(const toml::node& node, std::string name) : m_node(&node), m_name(std::move(name)) {}

    [[nodiscard]] double number() const;
    [[nodiscard]] double positive() const;
    [[nodiscard]] int count(int least, int most) const;
    [[nodiscard]] bool flag() const;
    [[nodiscard]] std::string text() const;
    [[nodiscard]] Formula formula(Formula::Of variables) const;
    [[nodiscard]] Expression expression(const std::vector<std::string>& known) const;
    /// The index in `words` of this entry's text.
    [[nodiscard]] std::size_t choice(const std::vector<std::string>& words) const;

    template <class Enum, std::size_t Count>
    [[nodiscard]] Enum choiceOf(const std::array<std::string_view, Count>& words) const {
        return static_cast<Enum>(choice({words.begin(), words.end()}));
    }

    [[nodiscard]] bool isList() const { return m_node->is_array(); }
    [[nodiscard]] std::vector<Entry> list() const;
    /// A list, as `read` reads each of its entries.
    template <class Read>
    [[nodiscard]] auto listOf(Read read) const {
        std::vector<std::invoke_result_t<Read, const Entry&>> items;
        std::ranges::transform(list(), std::back_inserter(items), read);
        return items;
    }
    /// One entry for each axis of the scene. In 2D, the z of a vector is 0.
    [[nodiscard]] std::vector<Entry> perAxis(int dimensions) const;
    [[nodiscard]] glm::dvec3 vector(int dimensions) const;
    [[nodiscard]] Formula field(int dimensions) const;
    [[nodiscard]] VectorFormula vectorField(int dimensions) const;

    /// Refuses anything but a table with no keys besides these.
    void allowOnly(const std::vector<std::string>& keys) const;
    [[nodiscard]] std::optional<Entry> find(std::string_view key) const;
    [[nodiscard]] Entry operator[](std::string_view key) const;

    [[nodiscard]] std::vector<std::string> keys() const;
    /// A table, as a file would have it under this entry's name.
    [[nodiscard]] std::string asToml() const;

    /// Throws an InputError that reads: where this entry is, its name, then `complaint`.
    [[noreturn]] void refuse(std::string_view complaint) const;

private:
    [[nodiscard]] const toml::table& table() const;
    [[nodiscard]] std::string formulaText() const;
    [[nodiscard]] std::string origin() const;
    [[nodiscard]] std::string nameOf(std::string_view key) const;

    const toml::node* m_node;
    std::string m_name;
};

/// Parses `text`, then applies settings of the form "fluid.viscosity=0.002". `source` names the text in messages.
toml::table parseToml(std::string_view text, const std::string& source, const std::vector<std::string>& settings);

}  // namespace flumen
