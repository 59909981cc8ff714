#pragma once
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace flumen {

/// Named values of a running scene. One that is left out has no value.
using Quantities = std::map<std::string, double, std::less<>>;

/// A formula in named quantities. Besides muParser's functions it has erfc(x), near(a, b) and table(x, x0, y0, x1, y1,
/// ...), and the constant `none`.
class Expression {
public:
    Expression() = default;
    /// Throws an InputError that begins with `origin` for bad syntax, or for a name that is not among `known`.
    Expression(std::string text, const std::string& origin, const std::vector<std::string>& known);

    [[nodiscard]] const std::string& text() const { return m_text; }
    [[nodiscard]] bool uses(std::string_view name) const;

    /// NaN where it has no value.
    [[nodiscard]] double at(const Quantities& quantities) const { return over(quantities, {{}}).front(); }
    /// Its value with each of `changes` laid over `quantities` in turn.
    [[nodiscard]] std::vector<double> over(const Quantities& quantities, const std::vector<Quantities>& changes) const;

private:
    std::string m_text = "none";
    std::vector<std::string> m_names;
};

}  // namespace flumen
