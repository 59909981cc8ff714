#pragma once
#include <deque>

#include "lattice/curve.hpp"
#include "scene/lesson.hpp"

namespace flumen {

/// A lesson's number and plot at one moment. A value that there is none of is NaN.
struct LessonReading {
    enum class Status { settling, settled, sceneChanged };

    Status status = Status::settling;
    double measured = std::numeric_limits<double>::quiet_NaN();
    double theory = std::numeric_limits<double>::quiet_NaN();
    Curve measuredCurve;
    Curve theoryCurve;
    Curve published;
    std::optional<Point> marker;

    /// As a part of the theory.
    [[nodiscard]] double error() const { return measured / theory - 1; }
    [[nodiscard]] bool agreesWithin(std::pair<double, double> bound) const {
        return status == Status::settled && error() >= bound.first && error() <= bound.second;
    }
};

/// Sets what is measured beside a lesson's theory, and tells when it has settled.
class Tutor {
public:
    explicit Tutor(std::shared_ptr<const Lesson> lesson) : m_lesson(std::move(lesson)) {}

    struct Sample {
        double clock = 0;  ///< see LessonNumber::settling
        Quantities quantities;
        std::vector<Quantities> alongProfile;
        bool isSceneChanged = false;
    };
    LessonReading read(Sample sample);
    /// What was measured so far says nothing of what follows.
    void unsettle() { m_values.clear(); }

private:
    void calibrate(Quantities& quantities);
    void measure(const Sample& sample, LessonReading& reading);
    void plotAgainstControl(const Quantities& quantities, LessonReading& reading);
    void plotAgainstTime(const Quantities& quantities, LessonReading& reading);

    std::shared_ptr<const Lesson> m_lesson;
    std::deque<glm::dvec2> m_values;    ///< of the number, by the clock
    std::deque<glm::dvec2> m_theories;  ///< at the same times
    std::deque<glm::dvec2> m_history;   ///< of what is plotted against time
    std::map<double, double> m_traced;  ///< what is plotted, by the settings at which it has settled
    std::optional<double> m_firstSetting;
    std::pair<double, double> m_conditions;  ///< the setting and the viscosity
    Quantities m_calibrated;
};

}  // namespace flumen
