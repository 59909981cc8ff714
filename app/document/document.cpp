#include "document/document.hpp"

#include <glm/geometric.hpp>

namespace flumen {
namespace {

class Edit : public QUndoCommand {
public:
    Edit(const QString& name, std::function<void()> undoIt, std::function<void()> redoIt)
        : QUndoCommand(name), m_undo(std::move(undoIt)), m_redo(std::move(redoIt)) {}
    void undo() override { m_undo(); }
    void redo() override { m_redo(); }

private:
    std::function<void()> m_undo;
    std::function<void()> m_redo;
};

}  // namespace

void Document::open(std::shared_ptr<const Scene> scene, const Scale& scale) {
    if (m_scene && !drawing().empty()) m_drawingsLeft[m_scene->title] = drawing();
    m_scene = std::move(scene);
    m_scale = scale;
    m_bodies = {m_scene, &m_scene->bodies};
    m_reynolds = m_scene->reynolds();
    m_held.reset();
    m_reynoldsBeforeDrag.reset();
    m_history.clear();
    emit opened();
    emit changed();
    if (const auto left = m_drawingsLeft.find(m_scene->title); left != m_drawingsLeft.end())
        recordClearing(left->second);
}

std::vector<Body> Document::drawing() const {
    return {m_bodies->begin() + std::ssize(m_scene->bodies), m_bodies->end()};
}

SquareMetresPerSecond Document::viscosity() const {
    // Untouched, it is the file's very value, so that the window and the command line give the same bits.
    return m_reynolds == m_scene->reynolds() ? m_scene->viscosity : m_scene->viscosityAt(m_reynolds);
}

void Document::setTail(std::size_t kept, const std::vector<Body>& tail) {
    std::vector<Body> bodies(m_bodies->begin(), m_bodies->begin() + static_cast<std::ptrdiff_t>(kept));
    bodies.insert(bodies.end(), tail.begin(), tail.end());
    m_bodies = std::make_shared<const std::vector<Body>>(std::move(bodies));
    emit changed();
}

void Document::record(const QString& name, std::function<void()> undo, std::function<void()> redo) {
    m_history.push(new Edit(name, std::move(undo), std::move(redo)));
}

void Document::setBody(std::size_t index, const std::optional<Body>& body) {
    std::vector<Body> bodies = *m_bodies;
    bodies.resize(body ? std::max(bodies.size(), index + 1) : index);
    if (body) bodies[index] = *body;
    m_bodies = std::make_shared<const std::vector<Body>>(std::move(bodies));
    emit changed();
}

void Document::addBody(const Body& body) {
    endGesture();
    m_held = {m_bodies->size(), std::nullopt};
    setBody(m_bodies->size(), body);
}

void Document::holdBody(std::size_t index) {
    endGesture();
    m_held = {index, m_bodies->at(index)};
}

void Document::reshape(const Shape& shape) {
    if (!m_held) return;
    Body body = m_bodies->at(m_held->index);
    body.shape = shape;
    setBody(m_held->index, body);
}

void Document::extendStroke(Point point) {
    if (!m_held) return;
    auto stroke = std::get<Stroke>(m_bodies->at(m_held->index).shape);
    if (glm::distance(m_scale.toLattice(stroke.points.back()), m_scale.toLattice(point)) < 0.25) return;
    stroke.points.push_back(point);
    reshape(stroke);
}

void Document::setReynolds(double reynolds) {
    const auto [lowest, highest] = reynoldsRange();
    m_reynoldsBeforeDrag = m_reynoldsBeforeDrag.value_or(m_reynolds);
    m_reynolds = std::clamp(reynolds, lowest, highest);
    emit changed();
}

void Document::endGesture() {
    if (const auto held = std::exchange(m_held, std::nullopt); held && held->before != m_bodies->at(held->index)) {
        const auto setter = [&](const std::optional<Body>& body) {
            return [this, index = held->index, body] { setBody(index, body); };
        };
        const Body& body = m_bodies->at(held->index);
        record(held->before ? tr("Move") : body.erases ? tr("Erase") : tr("Draw"), setter(held->before), setter(body));
    }
    if (const auto before = std::exchange(m_reynoldsBeforeDrag, std::nullopt); before && *before != m_reynolds) {
        const auto setter = [this](double reynolds) {
            return [this, reynolds] {
                m_reynolds = reynolds;
                emit changed();
            };
        };
        record(tr("Reynolds Number"), setter(*before), setter(m_reynolds));
    }
}

void Document::clearDrawing() {
    endGesture();
    if (!drawing().empty()) recordClearing(drawing());
}

void Document::recordClearing(const std::vector<Body>& drawn) {
    const std::size_t kept = m_scene->bodies.size();
    record(
        tr("Clear Drawing"), [this, kept, drawn] { setTail(kept, drawn); }, [this, kept] { setTail(kept, {}); });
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
