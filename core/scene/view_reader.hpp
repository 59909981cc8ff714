#pragma once
#include "scene/scene.hpp"
#include "scene/toml_reader.hpp"

namespace flumen {

/// Of each kind of instrument that is drawn or plotted.
constexpr std::size_t mostProfilesOrRakes = 64;

/// These read the instruments of a scene whose domain is known.
Probe readProbe(const Entry& entry, const Scene& scene);
ProfileLine readProfileLine(const Entry& entry, const Scene& scene);

/// In 3D, a slice through the middle, and a rake that stands in it a little way in.
Viewing usualViewing(const Scene& scene);
/// Reads [view] over the scene's present viewing.
void readViewing(const Entry& view, Scene& scene);

}  // namespace flumen
