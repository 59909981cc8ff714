#include "scene/formula.hpp"

#include <muParser.h>

#include <cmath>
#include <numbers>

#include "base/errors.hpp"

namespace flumen {

struct Evaluator::Compiled {
    Formula formula;
    mu::Parser parser;
    glm::dvec3 point{};
    double time = 0;
    bool constant = true;
};

Evaluator::Evaluator(const Formula& formula) : m_compiled(std::make_unique<Compiled>()) {
    m_compiled->formula = formula;
    mu::Parser& parser = m_compiled->parser;
    const bool ofTime = formula.variables == Formula::Of::time;
    try {
        parser.DefineConst("pi", std::numbers::pi);
        if (ofTime) {
            parser.DefineVar("t", &m_compiled->time);
        } else {
            parser.DefineVar("x", &m_compiled->point.x);
            parser.DefineVar("y", &m_compiled->point.y);
            if (formula.variables == Formula::Of::space) parser.DefineVar("z", &m_compiled->point.z);
        }
        parser.SetExpr(formula.text);
        parser.Eval();
        // The parser would read "0,5" as two results and return the last.
        if (parser.GetNumResults() != 1) {
            throw InputError("{}: \"{}\" has a comma between numbers. Write decimals with a point, as in 0.5.",
                             formula.origin, formula.text);
        }
        m_compiled->constant = parser.GetUsedVar().empty();
    } catch (const mu::Parser::exception_type& error) {
        throw InputError("{}: \"{}\" is not a formula in {}. {}", formula.origin, formula.text,
                         ofTime                                    ? "t"
                         : formula.variables == Formula::Of::plane ? "x and y"
                                                                   : "x, y and z",
                         error.GetMsg());
    }
}

Evaluator::Evaluator(Evaluator&& other) noexcept = default;
Evaluator& Evaluator::operator=(Evaluator&& other) noexcept = default;
Evaluator::~Evaluator() = default;

bool Evaluator::isConstant() const { return m_compiled->constant; }

double Evaluator::operator()(Point point) {
    m_compiled->point = point.value;
    const double value = m_compiled->parser.Eval();
    if (std::isfinite(value)) return value;
    const Formula& formula = m_compiled->formula;
    throw InputError("{}: \"{}\" has no finite value at x = {:g}, y = {:g}{}. It needs one wherever it applies.",
                     formula.origin, formula.text, point.value.x, point.value.y,
                     formula.variables == Formula::Of::space ? fmt::format(", z = {:g}", point.value.z) : "");
}

double Evaluator::operator()(Seconds time) {
    m_compiled->time = time.value;
    const double value = m_compiled->parser.Eval();
    if (std::isfinite(value)) return value;
    throw InputError("{}: \"{}\" has no finite value at t = {:g}. It needs one for the whole run.",
                     m_compiled->formula.origin, m_compiled->formula.text, time.value);
}

}  // namespace flumen
