#pragma once
#include <QObject>
#include <QUndoStack>
#include <map>

#include "scene/draft.hpp"
#include "setup/plan.hpp"
#include "setup/reynolds_range.hpp"

namespace flumen {

/// The open scene, what has been done to it, and the history for undoing that.
class Document : public QObject {
    Q_OBJECT

public:
    /// A scene opens clean. If it was drawn in before, one undo brings that drawing back.
    void open(std::shared_ptr<const Scene> scene, const Scale& scale);
    /// The same scene, treated otherwise. The draft stays, and so does the history unless the scene's depth changes.
    void carryOver(std::shared_ptr<const Scene> scene, const Scale& scale);

    /// As it was opened; null until there is one, and then nothing else may be called.
    [[nodiscard]] const std::shared_ptr<const Scene>& scene() const { return m_scene; }
    [[nodiscard]] const Scale& scale() const { return m_scale; }
    [[nodiscard]] const Draft& draft() const { return m_draft; }
    [[nodiscard]] const std::shared_ptr<const std::vector<Body>>& bodies() const { return m_draft.bodies; }
    [[nodiscard]] const Instruments& instruments() const { return *m_draft.instruments; }
    [[nodiscard]] double reynolds() const {
        return m_scene->reynolds() * (m_scene->viscosity.value / m_draft.viscosity.value);
    }
    [[nodiscard]] std::pair<double, double> reynoldsRange() const { return reynoldsRangeOf(*m_scene, m_scale); }
    [[nodiscard]] const QUndoStack& history() const { return m_history; }

    /// Changes are one step of the history, under the name of the first, until the gesture ends.
    void change(const QString& name, const Draft& draft);
    void changeBodies(const QString& name, const std::function<void(std::vector<Body>&)>& edit);
    void changeInstruments(const QString& name, const std::function<void(Instruments&)>& edit);
    /// Clamps it to the range.
    void setReynolds(double reynolds);
    void endGesture();
    /// How many times the draft has been changed by something other than a gesture. Indices into it do not outlast
    /// that.
    [[nodiscard]] int leaps() const { return m_leaps; }

    void undo();
    void redo();

signals:
    void opened(bool wasCarriedOver);
    void changed();

private:
    void record(const QString& name, const Draft& before, const Draft& after);

    std::shared_ptr<const Scene> m_scene;
    Scale m_scale;
    Draft m_draft;
    std::optional<std::pair<QString, Draft>> m_gesture;  ///< with the draft before it
    int m_leaps = 0;
    QUndoStack m_history;
    std::map<std::string, std::pair<std::shared_ptr<const Scene>, Draft>> m_draftsLeft;  ///< by the scene's title
};

}  // namespace flumen
