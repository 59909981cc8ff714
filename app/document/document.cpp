#include "document/document.hpp"

#include "lesson/control.hpp"

namespace flumen {
namespace {

/// One side of a change. Of the bodies it keeps only those that differ, since a long history of whole lists would grow
/// with the square of a drawing.
class Revision {
public:
    Revision(Draft wanted, const Draft& other) : m_rest(std::move(wanted)) {
        const std::vector<Body>& bodies = *m_rest.bodies;
        const std::vector<Body>& others = *other.bodies;
        m_head = std::ranges::mismatch(bodies, others).in1 - bodies.begin();
        m_tail = std::mismatch(bodies.rbegin(), bodies.rend() - m_head, others.rbegin(), others.rend() - m_head).first -
                 bodies.rbegin();
        m_middle.assign(bodies.begin() + m_head, bodies.end() - m_tail);
        m_rest.bodies.reset();
    }

    [[nodiscard]] Draft appliedTo(const Draft& other) const {
        std::vector<Body> bodies = *other.bodies;
        bodies.insert(bodies.erase(bodies.begin() + m_head, bodies.end() - m_tail), m_middle.begin(), m_middle.end());
        Draft draft = m_rest;
        draft.bodies = std::make_shared<const std::vector<Body>>(std::move(bodies));
        return draft;
    }

private:
    Draft m_rest;
    std::ptrdiff_t m_head = 0;
    std::ptrdiff_t m_tail = 0;
    std::vector<Body> m_middle;
};

/// A change that has been made already.
class Edit : public QUndoCommand {
public:
    Edit(const QString& name, const Draft& before, const Draft& after, std::function<void(const Revision&)> apply)
        : QUndoCommand(name), m_before(before, after), m_after(after, before), m_apply(std::move(apply)) {}
    void undo() override { m_apply(m_before); }
    void redo() override {
        if (std::exchange(m_isPushed, true)) m_apply(m_after);
    }

private:
    Revision m_before;
    Revision m_after;
    std::function<void(const Revision&)> m_apply;
    bool m_isPushed = false;
};

bool areDrawnAlike(const Draft& one, const Draft& other) {
    return *one.bodies == *other.bodies && *one.instruments == *other.instruments;
}

}  // namespace

void Document::open(std::shared_ptr<const Scene> scene, const Scale& scale) {
    if (m_scene && !areDrawnAlike(m_draft, Draft::of(*m_scene))) m_draftsLeft[m_scene->title] = {m_scene, m_draft};
    m_scene = std::move(scene);
    m_scale = scale;
    m_draft = Draft::of(*m_scene);
    m_gesture.reset();
    m_history.clear();
    ++m_leaps;
    if (const auto left = m_draftsLeft.find(m_scene->title); left != m_draftsLeft.end()) {
        const auto& [then, draft] = left->second;
        Draft drawing = draft.carriedOver(*then, *m_scene);
        drawing.viscosity = m_draft.viscosity;
        drawing.acceleration = m_draft.acceleration;
        record(tr("Clear Drawing"), drawing, m_draft);
    }
    emit opened(false);
    emit changed();
}

void Document::carryOver(std::shared_ptr<const Scene> scene, const Scale& scale) {
    endGesture();
    const Draft carried = m_draft.carriedOver(*m_scene, *scene);
    if (std::exchange(m_draft, carried) != carried) m_history.clear();
    m_scene = std::move(scene);
    m_scale = scale;
    ++m_leaps;
    emit opened(true);
    emit changed();
}

void Document::change(const QString& name, const Draft& draft) {
    if (draft == m_draft) return;
    if (!m_gesture) m_gesture = {name, m_draft};
    m_draft = draft;
    emit changed();
}

void Document::changeBodies(const QString& name, const std::function<void(std::vector<Body>&)>& edit) {
    std::vector<Body> bodies = *m_draft.bodies;
    edit(bodies);
    Draft draft = m_draft;
    draft.bodies = std::make_shared<const std::vector<Body>>(std::move(bodies));
    change(name, draft);
}

void Document::changeInstruments(const QString& name, const std::function<void(Instruments&)>& edit) {
    Instruments instruments = *m_draft.instruments;
    edit(instruments);
    Draft draft = m_draft;
    draft.instruments = std::make_shared<const Instruments>(std::move(instruments));
    change(name, draft);
}

void Document::setReynolds(double reynolds) {
    auto [lowest, highest] = reynoldsRange();
    if (const Control control = controlOf(*m_scene, m_scale); control.kind == ControlKind::reynolds)
        lowest = std::min(lowest, control.lowest);
    Draft draft = m_draft;
    draft.viscosity = m_scene->viscosityAt(std::clamp(reynolds, lowest, highest));
    change(tr("Reynolds Number"), draft);
}

void Document::record(const QString& name, const Draft& before, const Draft& after) {
    if (areDrawnAlike(before, after) && before.viscosity == after.viscosity &&
        before.acceleration == after.acceleration)
        return;
    m_history.push(new Edit(name, before, after, [this](const Revision& revision) {
        m_draft = revision.appliedTo(m_draft);
        ++m_leaps;
        emit changed();
    }));
}

void Document::endGesture() {
    if (const auto gesture = std::exchange(m_gesture, std::nullopt)) record(gesture->first, gesture->second, m_draft);
}

void Document::undo() {
    endGesture();
    m_history.undo();
}

void Document::redo() {
    endGesture();
    m_history.redo();
}

}  // namespace flumen
