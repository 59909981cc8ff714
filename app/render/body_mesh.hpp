#pragma once
#include <glm/vec4.hpp>
#include <map>

#include "scene/scene.hpp"
#include "solver/picture.hpp"

namespace flumen {

/// The surface of a 3D scene's bodies, with what erasers have cut from them. It is made from their geometry in blocks,
/// so that an edit costs only what it touches.
class BodyMesh {
public:
    /// Vertices as kernels/surface_net.h packs them.
    const std::shared_ptr<const Picture>& of(const std::shared_ptr<const std::vector<Body>>& bodies, const Grid& grid,
                                             const Scale& scale);

private:
    Grid m_grid;
    Metres m_cell;
    std::shared_ptr<const std::vector<Body>> m_bodies;
    std::map<std::array<int, 3>, std::vector<glm::vec4>> m_blocks;
    std::shared_ptr<const Picture> m_picture;
};

}  // namespace flumen
