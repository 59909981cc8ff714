#pragma once
#include <QPolygonF>

#include "overlay/imgui_layer.hpp"

namespace flumen {

/// These draw behind the panels, with a dark edge that shows on any colour.
void polyline(const QPolygonF& points, const QColor& colour = Qt::white, bool isClosed = false, double width = 1.5);
void ring(QPointF centre, double radius, const QColor& colour = Qt::white);
void arrow(QPointF from, QPointF to, const QColor& colour, double width = 3);

}  // namespace flumen
