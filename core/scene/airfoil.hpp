#pragma once
#include "scene/scene.hpp"

namespace flumen {

/// Why these are not the digits of a NACA four-digit section, if they are not.
std::optional<std::string> faultOfDigits(std::string_view digits);

/// `angle` is that of attack in a flow along +x, in degrees.
Airfoil airfoilAt(std::string digits, Point centre, Metres chord, double angle);
Metres chordOf(const Airfoil& airfoil);
double angleOf(const Airfoil& airfoil);
/// Its greatest thickness, as a part of its chord.
double thicknessRatioOf(const Airfoil& airfoil);

/// By the equations of Jacobs, Ward and Pinkerton (NACA Report 460), with the trailing edge closed.
Polygon outlineOf(const Airfoil& airfoil);

}  // namespace flumen
