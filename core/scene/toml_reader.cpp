#include "scene/toml_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <sstream>

#include "base/errors.hpp"
#include "base/spelling.hpp"

namespace flumen {
namespace {

constexpr std::string_view settingSource = "--set";

std::string placeOf(const toml::source_region& region) {
    if (!region.path || *region.path == settingSource) return std::string(settingSource);
    return fmt::format("{}, line {}", *region.path, region.begin.line);
}

/// A table that holds `text` under the key "value": as TOML reads it, or else as a string, so words need no quotes.
toml::table parseValue(const std::string& text) {
    try {
        return toml::parse("value = " + text, settingSource);
    } catch (const toml::parse_error&) {
        return toml::table{{"value", text}};
    }
}

/// The entry of a list that `key` picks, by its name or else by its position.
toml::node* pick(toml::array& list, std::string_view key) {
    for (toml::node& item : list) {
        if (toml::node_view(item)["name"].value<std::string_view>() == key) return &item;
    }
    for (std::size_t i = 0; i < list.size(); ++i) {
        if (std::to_string(i) == key) return list.get(i);
    }
    return nullptr;
}

void applySetting(toml::table& root, const std::string& setting) {
    const std::size_t equals = setting.find('=');
    if (equals == std::string::npos) {
        throw InputError("--set {}: this has no value. Write it like --set fluid.viscosity=0.002.", setting);
    }
    std::string path = trimmed(setting.substr(0, equals));

    toml::node* parent = &root;
    for (std::size_t dot = 0; (dot = path.find('.')) != std::string::npos; path.erase(0, dot + 1)) {
        const std::string key = path.substr(0, dot);
        if (toml::table* table = parent->as_table()) {
            parent = &table->emplace<toml::table>(key).first->second;
        } else {
            parent = parent->is_array() ? pick(*parent->as_array(), key) : nullptr;
        }
        if (parent == nullptr) throw InputError("--set {}: the scene has no \"{}\" there.", setting, key);
    }
    if (!parent->is_table()) {
        throw InputError("--set {}: \"{}\" is not a key of a table. Set a list whole, like domain.cells=[200,100].",
                         setting, path);
    }
    toml::table holder = parseValue(setting.substr(equals + 1));
    holder.at("value").visit([&](auto& value) { parent->as_table()->insert_or_assign(path, std::move(value)); });
}

}  // namespace

toml::table parseToml(std::string_view text, const std::string& source, const std::vector<std::string>& settings) {
    toml::table root;
    try {
        root = toml::parse(text, std::string(source));
    } catch (const toml::parse_error& error) {
        throw InputError("{}, column {}: {}. A scene is TOML saved as UTF-8, with decimal points and straight quotes.",
                         placeOf(error.source()), error.source().begin.column, error.description());
    }
    for (const std::string& setting : settings) applySetting(root, setting);
    return root;
}

std::string Entry::origin() const {
    if (m_name.empty()) return *m_node->source().path + ": the scene";
    return fmt::format("{}: {}", placeOf(m_node->source()), m_name);
}

std::string Entry::nameOf(std::string_view key) const {
    return m_name.empty() ? std::string(key) : fmt::format("{}.{}", m_name, key);
}

void Entry::refuse(std::string_view complaint) const { throw InputError("{} {}", origin(), complaint); }

double Entry::number() const {
    const std::optional<double> value = m_node->is_number() ? m_node->value<double>() : std::nullopt;
    if (!value || !std::isfinite(*value)) refuse("must be a finite number such as 0.5, with no quotes and no unit.");
    return *value;
}

double Entry::positive() const {
    const double value = number();
    if (value <= 0) refuse(fmt::format("must be greater than 0, but is {:g}.", value));
    return value;
}

int Entry::count(int least, int most) const {
    const double value = number();
    if (value != std::round(value) || value < least || value > most) {
        refuse(fmt::format("must be a whole number from {} to {}, but is {}.", least, most, value));
    }
    return static_cast<int>(value);
}

bool Entry::flag() const {
    if (!m_node->is_boolean()) refuse("must be true or false.");
    return m_node->as_boolean()->get();
}

std::string Entry::text() const {
    if (!m_node->is_string()) refuse("must be text in quotes.");
    return m_node->as_string()->get();
}

std::string Entry::formulaText() const {
    if (!m_node->is_string() && !m_node->is_number()) refuse("must be a number, or a formula in quotes.");
    return m_node->is_string() ? text() : fmt::format("{}", number());
}

Formula Entry::formula(Formula::Of variables) const {
    Formula formula{formulaText(), variables, origin()};
    const Evaluator syntaxCheck(formula);
    return formula;
}

Expression Entry::expression(const std::vector<std::string>& known) const { return {formulaText(), origin(), known}; }

std::size_t Entry::choice(const std::vector<std::string>& words) const {
    const std::string word = text();
    const auto found = std::ranges::find(words, word);
    if (found == words.end()) refuse(fmt::format(R"(cannot be "{}". Use "{}".)", word, fmt::join(words, R"(" or ")")));
    return found - words.begin();
}

std::vector<Entry> Entry::list() const {
    if (m_node->is_table()) refuse(fmt::format("is a list. Begin each entry with [[{}]], in double brackets.", m_name));
    if (!isList()) refuse("must be a list in square brackets.");
    std::vector<Entry> entries;
    for (const toml::node& item : *m_node->as_array()) entries.emplace_back(item, m_name);
    return entries;
}

std::vector<Entry> Entry::perAxis(int dimensions) const {
    if (isList() && std::ssize(*m_node->as_array()) == dimensions) return list();
    refuse(dimensions == 2
               ? "must be two values in a 2D scene, for x and y, like [2.5, 0.5]. Decimals take a point."
               : "must be three values in a 3D scene, for x, y and z, like [2.5, 0.5, 1]. Decimals take a point.");
}

glm::dvec3 Entry::vector(int dimensions) const {
    glm::dvec3 vector{};
    for (int axis = 0; const Entry& part : perAxis(dimensions)) vector[axis++] = part.number();
    return vector;
}

Formula Entry::field(int dimensions) const {
    return formula(dimensions == 2 ? Formula::Of::plane : Formula::Of::space);
}

VectorFormula Entry::vectorField(int dimensions) const {
    VectorFormula formulas;
    for (int axis = 0; const Entry& part : perAxis(dimensions)) formulas[axis++] = part.field(dimensions);
    return formulas;
}

const toml::table& Entry::table() const {
    if (!m_node->is_table()) refuse("must be a table: a [section], or keys in braces like { type = \"wall\" }.");
    return *m_node->as_table();
}

void Entry::allowOnly(const std::vector<std::string>& keys) const {
    for (const auto& [key, value] : table()) {
        if (std::ranges::find(keys, key.str()) != keys.end()) continue;
        throw InputError(R"({}: unknown key "{}". The nearest known key is "{}"; here the keys are {}.)",
                         placeOf(key.source()), nameOf(key.str()), nearestWord(key.str(), keys), fmt::join(keys, ", "));
    }
}

std::optional<Entry> Entry::find(std::string_view key) const {
    const toml::node* node = table().get(key);
    if (node == nullptr) return std::nullopt;
    return Entry(*node, nameOf(key));
}

Entry Entry::operator[](std::string_view key) const {
    const std::optional<Entry> entry = find(key);
    if (!entry) refuse(fmt::format("needs \"{}\". Add it.", key));
    return *entry;
}

std::vector<std::string> Entry::keys() const {
    std::vector<std::string> all;
    for (const auto& [key, value] : table()) all.emplace_back(key.str());
    return all;
}

std::string Entry::asToml() const {
    std::ostringstream text;
    text << toml::table{{m_name, table()}} << '\n';
    return text.str();
}

}  // namespace flumen
