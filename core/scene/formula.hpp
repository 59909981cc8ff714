#pragma once
#include <array>
#include <memory>
#include <string>

#include "lattice/units.hpp"

namespace flumen {

/// A field or a history that the user typed, in SI units.
struct Formula {
    enum class Of { plane, space, time };

    std::string text = "0";
    Of variables = Of::space;
    std::string origin;  ///< where it was written, to begin messages with

    bool operator==(const Formula&) const = default;
};

/// A compiled formula, for one thread. Bad syntax and values that are not finite throw InputError.
class Evaluator {
public:
    explicit Evaluator(const Formula& formula);
    Evaluator(Evaluator&& other) noexcept;
    Evaluator& operator=(Evaluator&& other) noexcept;
    ~Evaluator();

    [[nodiscard]] bool isConstant() const;
    double operator()(Point point);
    double operator()(Seconds time);

private:
    struct Compiled;
    std::unique_ptr<Compiled> m_compiled;
};

using VectorFormula = std::array<Formula, 3>;

class VectorEvaluator {
public:
    explicit VectorEvaluator(const VectorFormula& formulas) : m_x(formulas[0]), m_y(formulas[1]), m_z(formulas[2]) {}

    [[nodiscard]] bool isConstant() const { return m_x.isConstant() && m_y.isConstant() && m_z.isConstant(); }
    glm::dvec3 operator()(Point point) { return {m_x(point), m_y(point), m_z(point)}; }

private:
    Evaluator m_x;
    Evaluator m_y;
    Evaluator m_z;
};

}  // namespace flumen
