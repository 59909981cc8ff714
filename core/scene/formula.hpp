#pragma once
#include <memory>
#include <string>

#include "lattice/units.hpp"

namespace flumen {

/// A field or a history that the user typed, in SI units.
struct Formula {
    enum class Of { space, time };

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

}  // namespace flumen
