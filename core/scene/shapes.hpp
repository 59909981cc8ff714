#pragma once
#include "scene/scene.hpp"

namespace flumen {

/// The smallest box around it. That of a shape which goes through the depth is flat.
Box boundsOf(const Shape& shape);
/// The point that its torque is taken about: the middle of the points that say where it is.
Point centreOf(const Shape& shape);
/// Its least width. For a polygon or an import it is an estimate.
Metres thicknessOf(const Shape& shape, int dimensions);
/// That of a ball or a cylinder, or else 0.
Metres spinRadiusOf(const Shape& shape);

Shape movedBy(Shape shape, Point offset);
/// Both are about its centre.
Shape resizedBy(Shape shape, double factor);
/// Anticlockwise about z. A box becomes a polygon, so in 3D it cannot be turned.
Shape turnedBy(Shape shape, double radians);

/// A 2D shape drawn out through a box of this depth.
Shape extruded(Shape shape, Metres depth);
/// A 3D shape as it is seen along z.
Shape flattened(Shape shape);

}  // namespace flumen
