#pragma once
#include <fmt/format.h>

#include <glm/vec3.hpp>

namespace flumen {

/// Like "(1.5, 0.25)", with as many parts as the scene has dimensions.
inline std::string vectorText(glm::dvec3 vector, int dimensions, int digits) {
    return fmt::format("({:.{}g}, {:.{}g}{})", vector.x, digits, vector.y, digits,
                       dimensions == 3 ? fmt::format(", {:.{}g}", vector.z, digits) : "");
}

}  // namespace flumen
