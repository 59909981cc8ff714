#pragma once
#include <QObject>
#include <QUndoStack>
#include <map>
#include <memory>

#include "setup/plan.hpp"
#include "setup/reynolds_range.hpp"

namespace flumen {

/// The open scene, what has been done to it, and the history for undoing that.
class Document : public QObject {
    Q_OBJECT

public:
    using Bodies = std::shared_ptr<const std::vector<Body>>;

    /// A scene opens clean. If it was drawn in before, one undo brings that drawing back.
    void open(std::shared_ptr<const Scene> scene, const Scale& scale);

    /// As it was opened; null until there is one, and then nothing else may be called.
    [[nodiscard]] const std::shared_ptr<const Scene>& scene() const { return m_scene; }
    [[nodiscard]] const Scale& scale() const { return m_scale; }
    [[nodiscard]] const Bodies& bodies() const { return m_bodies; }
    [[nodiscard]] double reynolds() const { return m_reynolds; }
    [[nodiscard]] SquareMetresPerSecond viscosity() const;
    [[nodiscard]] std::pair<double, double> reynoldsRange() const { return reynoldsRangeOf(*m_scene, m_scale); }
    [[nodiscard]] const QUndoStack& history() const { return m_history; }

    /// Both start a gesture, in which the next two change that body.
    void addBody(const Body& body);
    void holdBody(std::size_t index);
    void reshape(const Shape& shape);
    void extendStroke(Point point);
    /// Clamps it to the range. Until the gesture ends, changes are one step of the history.
    void setReynolds(double reynolds);
    /// Ends a stroke or a drag, and enters it in the history.
    void endGesture();
    void clearDrawing();
    void undo();
    void redo();

signals:
    void opened();
    void changed();

private:
    struct Held {
        std::size_t index = 0;
        std::optional<Body> before;  ///< none for a new body
    };

    /// With no body, it removes the last.
    void setBody(std::size_t index, const std::optional<Body>& body);
    [[nodiscard]] std::vector<Body> drawing() const;
    void recordClearing(const std::vector<Body>& drawn);
    /// Keeps the first `kept` bodies and puts `tail` after them.
    void setTail(std::size_t kept, const std::vector<Body>& tail);
    void record(const QString& name, std::function<void()> undo, std::function<void()> redo);

    std::shared_ptr<const Scene> m_scene;
    Scale m_scale;
    Bodies m_bodies;
    double m_reynolds = 1;
    std::optional<Held> m_held;
    std::optional<double> m_reynoldsBeforeDrag;
    QUndoStack m_history;
    std::map<std::string, std::vector<Body>> m_drawingsLeft;  ///< by the scene's title
};

}  // namespace flumen
