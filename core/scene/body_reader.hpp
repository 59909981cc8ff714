#pragma once
#include "scene/model_shelf.hpp"
#include "scene/scene.hpp"

namespace flumen {

/// Reads one [[body]] of a scene whose domain and sides are known.
Body readBody(const Entry& entry, const Scene& scene, ModelShelf& models);

}  // namespace flumen
