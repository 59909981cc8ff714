#pragma once
#include <string>
#include <string_view>
#include <vector>

#include "base/progress.hpp"
#include "scene/scene.hpp"

namespace flumen {

constexpr int sceneFormat = 1;
constexpr int fewestCellsPerSide = 4;
constexpr int mostCellsPerSide = 1'000'000;
constexpr int mostCellsPerSideIn3d = 10'000;
constexpr double fastestLatticeSpeed = 0.3;

/// Reads a scene's text, with `settings` such as "fluid.viscosity=0.002" laid over it. `source` names it in messages,
/// and the paths in it count from there.
Scene parseScene(std::string_view text, const std::string& source, const std::vector<std::string>& settings = {},
                 const Progress& progress = {});

}  // namespace flumen
