#pragma once
#include "render/theme.hpp"
#include "runner/snapshot.hpp"

namespace flumen {

/// What the colours of a field mean. It stays the same for as long as a scene is open.
struct Legend {
    Field field = Field::speed;
    double top = 1;  ///< in SI units; a signed field runs from minus this
    double topOnLattice = 1;
    std::string_view unit;
    ColourMap colours{};
    QColor ink;  ///< for lines and bodies, on those colours
    QColor solid;
    double topSpeed = 1;  ///< of the legend of speed, in cells a step, which lines and arrows follow in any field

    static Legend of(Field field, const Snapshot& snapshot, const Theme& theme);
    [[nodiscard]] bool isSigned() const { return field != Field::speed; }
    bool operator==(const Legend&) const = default;
};

}  // namespace flumen
