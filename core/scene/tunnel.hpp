#pragma once
#include "importing/shape_file.hpp"
#include "scene/scene.hpp"

namespace flumen {

/// An even stream between walls that slip.
Scene plainTunnel(int dimensions);

/// The same with a shape fitted into it, in 3D if that is a mesh. The shape's size is the reference length.
Scene tunnelAround(ShapeFile file, const std::vector<std::string>& settings);

/// For a shape, with a name that none of `bodies` has.
Body bodyOf(Import shape, const std::vector<Body>& bodies);

}  // namespace flumen
