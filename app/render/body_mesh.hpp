#pragma once
#include <glm/vec4.hpp>
#include <map>

#include <future>
#include "base/clock.hpp"
#include "scene/scene.hpp"
#include "solver/picture.hpp"

namespace flumen {

/// The surface of a 3D scene's bodies, with what erasers have cut from them. It is made from their geometry in blocks,
/// so that an edit costs only what it touches.
class BodyMesh {
public:
    static constexpr WallTime untilDone{3600};

    /// A surface of more quads is made again on a coarser grid.
    explicit BodyMesh(int mostQuads) : m_mostQuads(mostQuads) {}

    /// Vertices as kernels/surface_net.h packs them. They are made on another thread, and where that takes longer than
    /// `patience` they are those of earlier bodies, or null.
    std::shared_ptr<const Picture> of(const std::shared_ptr<const std::vector<Body>>& bodies, const Grid& grid,
                                      const Scale& scale, WallTime patience);
    [[nodiscard]] bool isBehind() const { return m_next.valid(); }

private:
    struct Edition {
        Grid grid;
        Metres cell;
        int stride = 1;
        std::shared_ptr<const std::vector<Body>> bodies;
        std::map<std::array<int, 3>, std::vector<glm::vec4>> blocks;
        std::shared_ptr<const Picture> picture;

        void follow(const std::shared_ptr<const std::vector<Body>>& newer);
    };

    int m_mostQuads;
    Edition m_made;  ///< its blocks are with the next, while there is one
    std::future<Edition> m_next;
};

}  // namespace flumen
