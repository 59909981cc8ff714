#pragma once
#include "scene/scene.hpp"
#include "scene/toml_reader.hpp"

namespace flumen {

/// Reads one [[body]] of a scene whose domain is known.
Body readBody(const Entry& entry, const Scene& scene);

}  // namespace flumen
