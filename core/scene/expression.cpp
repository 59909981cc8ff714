#include "scene/expression.hpp"

#include <muParser.h>
#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>

#include "base/errors.hpp"
#include "base/spelling.hpp"

namespace flumen {
namespace {

constexpr double none = std::numeric_limits<double>::quiet_NaN();

double isNear(double value, double other) { return std::abs(value - other) <= 0.01 * std::abs(other) ? 1 : 0; }

/// Straight lines between the points, and no value beyond them.
double lookUp(const double* arguments, int count) {
    const double x = arguments[0];
    for (std::span rest(arguments + 1, count - 1); rest.size() >= 4; rest = rest.subspan(2)) {
        if (x >= rest[0] && x <= rest[2]) return std::lerp(rest[1], rest[3], (x - rest[0]) / (rest[2] - rest[0]));
    }
    return none;
}

void prepare(mu::Parser& parser, const std::string& text) {
    parser.DefineConst("pi", std::numbers::pi);
    parser.DefineConst("none", none);
    parser.DefineFun(
        "erfc", +[](double x) { return std::erfc(x); });
    parser.DefineFun("near", isNear);
    parser.DefineFun("table", lookUp);
    parser.SetExpr(text);
}

}  // namespace

Expression::Expression(std::string text, const std::string& origin, const std::vector<std::string>& known)
    : m_text(std::move(text)) {
    try {
        mu::Parser parser;
        prepare(parser, m_text);
        for (const auto& [name, value] : parser.GetUsedVar()) m_names.push_back(name);
        double any = 1;
        for (const std::string& name : m_names) {
            if (std::ranges::count(known, name) == 0) {
                throw InputError(R"({}: "{}" is not a quantity here. The nearest that is: "{}".)", origin, name,
                                 nearestWord(name, known));
            }
            parser.DefineVar(name, &any);
        }
        parser.Eval();
        if (parser.GetNumResults() != 1)
            throw InputError("{}: \"{}\" has a comma between numbers. Write decimals with a point.", origin, m_text);
    } catch (const mu::Parser::exception_type& error) {
        throw InputError("{}: \"{}\" is not a formula. {}", origin, m_text, error.GetMsg());
    }
}

bool Expression::uses(std::string_view name) const { return std::ranges::count(m_names, name) > 0; }

std::vector<double> Expression::over(const Quantities& quantities, const std::vector<Quantities>& changes) const {
    mu::Parser parser;
    prepare(parser, m_text);
    std::vector<double> values(m_names.size());
    for (std::size_t i = 0; i < m_names.size(); ++i) parser.DefineVar(m_names[i], &values[i]);
    std::vector<double> results;
    for (const Quantities& change : changes) {
        std::ranges::transform(m_names, values.begin(), [&](const std::string& name) {
            return change.contains(name) ? change.at(name) : quantities.contains(name) ? quantities.at(name) : none;
        });
        const double result = parser.Eval();
        results.push_back(std::isfinite(result) ? result : none);
    }
    return results;
}

}  // namespace flumen
