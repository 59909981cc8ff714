#pragma once
#include "overlay/imgui_layer.hpp"
#include "tools/pointer_tools.hpp"

namespace flumen {

/// What is drawn at places in the flow: instruments, forces, and what the tools are about to do.
class Marks {
public:
    Marks(Session& session, const Viewpoint& viewpoint, const PointerTools& tools, const Theme& theme)
        : m_session(session), m_viewpoint(viewpoint), m_tools(tools), m_theme(theme) {}
    void layOut() const;

private:
    [[nodiscard]] QPointF toPixel(Point point) const {
        return m_viewpoint.toPixel(m_session.document().scale().toLattice(point));
    }
    void label(QPointF at, const std::string& words) const;
    void probes() const;
    void manometer(QPointF foot, Pascals pressure) const;
    void profiles() const;
    void dyeRakes() const;
    void forces() const;
    void flags() const;
    void toolHints() const;

    Session& m_session;
    const Viewpoint& m_viewpoint;
    const PointerTools& m_tools;
    const Theme& m_theme;
};

}  // namespace flumen
