#pragma once
#include "render/space_renderer.hpp"

namespace flumen {

/// Draws each view once, tiny, before anyone asks for it. A driver finishes a program only at its first draw, and
/// those of a 3D scene would together hold up the window for a tenth of a second or more.
class Rehearsal {
public:
    /// Draws one more into `framebuffer`, which is to be drawn over. Returns whether any is left.
    bool drawNext(GLuint framebuffer, const Theme& theme);

private:
    FlowRenderer m_flat;
    SpaceRenderer m_space;
    int m_drawn = 0;
};

}  // namespace flumen
