#pragma once
#include "document/session.hpp"
#include "render/theme.hpp"

namespace flumen {

/// The controls at the foot of the flow: the scene's one control, the time to rewind to, and a lesson's development.
void layOutDials(Session& session, QSizeF viewport, const Theme& theme);

}  // namespace flumen
