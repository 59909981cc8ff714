#include "scene/airfoil.hpp"

#include <cmath>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <glm/vec2.hpp>

namespace flumen {

std::optional<std::string> faultOfDigits(std::string_view digits) {
    if (digits.size() != 4 || digits.find_first_not_of("0123456789") != std::string_view::npos)
        return "must be four digits, like 2412.";
    if (digits.ends_with("00")) return "has no thickness. Its last two digits are that, in per cent of the chord.";
    if (digits[0] != '0' && digits[1] == '0')
        return "has camber but no place for it. Its second digit is that, in tenths of the chord.";
    return std::nullopt;
}

Airfoil airfoilAt(std::string digits, Point centre, Metres chord, double angle) {
    const glm::dvec3 half =
        chord.value / 2 * glm::dvec3(std::cos(glm::radians(angle)), -std::sin(glm::radians(angle)), 0);
    return {std::move(digits), {centre.value - half}, {centre.value + half}};
}

Metres chordOf(const Airfoil& airfoil) { return {glm::distance(airfoil.nose.value, airfoil.tail.value)}; }

double angleOf(const Airfoil& airfoil) {
    return glm::degrees(
        std::atan2(airfoil.nose.value.y - airfoil.tail.value.y, airfoil.tail.value.x - airfoil.nose.value.x));
}

double thicknessRatioOf(const Airfoil& airfoil) { return std::stoi(airfoil.digits.substr(2)) / 100.0; }

Polygon outlineOf(const Airfoil& airfoil) {
    constexpr int pointsPerSide = 32;
    const double camber = (airfoil.digits[0] - '0') / 100.0;
    const double crest = (airfoil.digits[1] - '0') / 10.0;
    const glm::dvec3 along = airfoil.tail.value - airfoil.nose.value;
    const glm::dvec3 up(-along.y, along.x, 0);
    Polygon outline;
    for (int i = 0; i < 2 * pointsPerSide; ++i) {
        // Even steps round a circle crowd the points at the nose and the tail.
        const double x = (1 + std::cos(std::numbers::pi * i / pointsPerSide)) / 2;
        const double half = 5 * thicknessRatioOf(airfoil) *
                            (0.2969 * std::sqrt(x) + x * (-0.1260 + x * (-0.3516 + x * (0.2843 - 0.1036 * x))));
        const double bend = camber / std::pow(x < crest ? crest : 1 - crest, 2);
        const glm::dvec2 onCamberLine(x, camber - bend * std::pow(x - crest, 2));
        const glm::dvec2 normal = glm::normalize(glm::dvec2(2 * bend * (x - crest), 1));
        const glm::dvec2 point = onCamberLine + (i < pointsPerSide ? half : -half) * normal;
        outline.points.push_back({airfoil.nose.value + point.x * along + point.y * up});
    }
    return outline;
}

}  // namespace flumen
