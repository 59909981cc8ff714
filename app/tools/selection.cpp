#include "tools/selection.hpp"

#include <QLineF>
#include <QPolygonF>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include "importing/model.hpp"
#include "setup/outline.hpp"

namespace flumen {
namespace {

constexpr double reach = 10;  // pixels from which a grip or a line can be taken

bool isNear(QPointF one, QPointF other) { return QLineF(one, other).length() <= reach; }

}  // namespace

std::optional<Selection::Item> Selection::item() const {
    if (!m_item || m_item->leaps != m_document.leaps()) return std::nullopt;
    return m_item->kind != Kind::body || m_item->index < m_document.bodies()->size() ? m_item : std::nullopt;
}

std::array<Point*, 2> Selection::endsOf(const Item& item, Instruments& instruments) {
    if (item.kind == Kind::probe) return {&instruments.probes[item.index].at, &instruments.probes[item.index].at};
    if (item.kind == Kind::profile)
        return {&instruments.profiles[item.index].from, &instruments.profiles[item.index].to};
    return {&instruments.dyeRakes[item.index].from, &instruments.dyeRakes[item.index].to};
}

std::array<QPointF, 2> Selection::endsOnScreen(const Item& item) const {
    Instruments instruments = m_document.instruments();
    const auto [from, to] = endsOf(item, instruments);
    return {m_viewpoint.toPixel(m_document.scale().toLattice(*from)),
            m_viewpoint.toPixel(m_document.scale().toLattice(*to))};
}

std::optional<Selection::Frame> Selection::frame() const {
    const std::optional<Item> picked = item();
    if (!picked) return std::nullopt;
    if (picked->kind != Kind::body) {
        const auto [from, to] = endsOnScreen(*picked);
        return Frame{QRectF(from, to).normalized().adjusted(-reach, -reach, reach, reach)};
    }
    const Shape& shape = m_document.bodies()->at(picked->index).shape;
    Box box = boundsOf(shape);
    if (m_viewpoint.is3d() && box.max.value.z == 0 && box.min.value.z == 0)
        box.max.value.z = m_document.scene()->size().value.z;  // it goes through
    const glm::dvec3 size = m_viewpoint.grid().size();
    QPolygonF corners;
    Grid{2, 2, 2}.box().forEach([&](glm::dvec3 corner) {
        // Only the part in the box, so that the grips of a large body can be reached.
        corners << m_viewpoint.toPixel(glm::clamp(
            m_document.scale().toLattice(Point{glm::mix(box.min.value, box.max.value, corner)}), glm::dvec3(0), size));
    });
    const QRectF bounds = corners.boundingRect().adjusted(-4, -4, 4, 4);
    const bool turns =
        !std::holds_alternative<Ball>(shape) && !(m_viewpoint.is3d() && std::holds_alternative<Box>(shape));
    return Frame{bounds, turns ? std::optional(QPointF(bounds.center().x(), bounds.top() - 2.5 * reach)) : std::nullopt,
                 bounds.bottomRight()};
}

bool Selection::pickInstrument(QPointF pixel) {
    const Instruments& all = m_document.instruments();
    const std::size_t rakesShown = m_viewpoint.field == Field::dye ? all.dyeRakes.size() : 0;
    for (const auto& [kind, count] :
         {std::pair(Kind::probe, all.probes.size()), std::pair(Kind::profile, all.profiles.size()),
          std::pair(Kind::dyeRake, rakesShown)}) {
        for (Item tried{kind, 0, m_document.leaps()}; tried.index < count; ++tried.index) {
            const auto [from, to] = endsOnScreen(tried);
            const double along =
                QPointF::dotProduct(pixel - from, to - from) / (QPointF::dotProduct(to - from, to - from) + 1e-9);
            if (!isNear(pixel, from + std::clamp(along, 0.0, 1.0) * (to - from))) continue;
            m_item = tried;
            m_hold = isNear(pixel, from) ? Hold::start : isNear(pixel, to) ? Hold::end : Hold::whole;
            Instruments instruments = all;
            m_heldAt = m_viewpoint.levelWith(m_document.scale().toLattice(*endsOf(tried, instruments)[0]),
                                             m_viewpoint.facedAxis(), pixel);
            return true;
        }
    }
    return false;
}

/// The nearest that can be seen under the pixel.
bool Selection::pickBody(QPointF pixel) {
    const SightLine line = m_viewpoint.lineThrough(pixel);
    std::optional<Chord> seen = Piece{.to = m_viewpoint.grid().size()}.chord(line.origin, line.step);
    if (!seen) return false;
    if (const std::optional<SliceSpot> spot = m_viewpoint.spotAt(pixel))
        seen->exit = glm::distance(line.origin, spot->cells);
    if (m_viewpoint.cutsAway && m_viewpoint.spotAt(pixel)) seen->entry = seen->exit;
    std::optional<std::size_t> nearest;
    const std::vector<Body>& bodies = *m_document.bodies();
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        for (const Piece& piece : piecesOf(bodies[i].shape, m_document.scale())) {
            const std::optional<Chord> chord = piece.chord(line.origin, line.step);
            if (bodies[i].erases || !chord || chord->exit < seen->entry || chord->entry > seen->exit) continue;
            seen->exit = std::max(chord->entry, seen->entry);
            nearest = i;
        }
    }
    if (!nearest) return false;
    m_item = {Kind::body, *nearest, m_document.leaps()};
    m_hold = Hold::whole;
    m_heldAt = line.at(seen->exit);
    return true;
}

bool Selection::press(QPointF pixel) {
    m_before = m_document.draft();
    m_pressed = pixel;
    if (const std::optional<Frame> shown = frame()) {
        for (const auto& [grip, hold] :
             {std::pair(shown->turningGrip, Hold::turning), std::pair(shown->sizingGrip, Hold::sizing)}) {
            m_hold = hold;
            if (grip && isNear(pixel, *grip)) return true;
        }
    }
    clear();
    return pickInstrument(pixel) || pickBody(pixel);
}

Shape Selection::reshapedFor(const Shape& shape, QPointF pixel) const {
    const Scale& scale = m_document.scale();
    const QPointF centre = m_viewpoint.toPixel(scale.toLattice(centreOf(shape)));
    const QLineF before(centre, m_pressed);
    const QLineF now(centre, pixel);
    if (m_hold == Hold::turning) return turnedBy(shape, glm::radians(std::round(before.angleTo(now))));
    if (m_hold == Hold::sizing)
        return resizedBy(shape, std::max(now.length(), reach) / std::max(before.length(), reach));
    return movedBy(shape, scale.point(m_viewpoint.levelWith(m_heldAt, m_viewpoint.facedAxis(), pixel) - m_heldAt));
}

void Selection::drag(QPointF pixel) {
    const std::optional<Item> picked = item();
    if (!picked) return;
    if (picked->kind == Kind::body) {
        const QString name = m_hold == Hold::turning  ? Document::tr("Turn")
                             : m_hold == Hold::sizing ? Document::tr("Resize")
                                                      : Document::tr("Move");
        return m_document.changeBodies(name, [&](std::vector<Body>& bodies) {
            bodies[picked->index].shape = reshapedFor(m_before.bodies->at(picked->index).shape, pixel);
        });
    }
    const glm::dvec3 shift =
        m_document.scale().point(m_viewpoint.levelWith(m_heldAt, m_viewpoint.facedAxis(), pixel) - m_heldAt).value;
    Instruments moved = *m_before.instruments;
    const auto [from, to] = endsOf(*picked, moved);
    const auto move = [&](Point& end) {
        end.value = glm::clamp(end.value + shift, glm::dvec3(0), m_document.scene()->size().value);
    };
    if (m_hold != Hold::end) move(*from);
    if (m_hold != Hold::start) move(*to);
    if (from == to || *from != *to)
        m_document.changeInstruments(Document::tr("Move"), [&](Instruments& all) { all = moved; });
}

void Selection::remove() {
    const std::optional<Item> picked = item();
    if (!picked) return;
    const auto erase = [&](auto& list) { list.erase(list.begin() + static_cast<std::ptrdiff_t>(picked->index)); };
    m_document.endGesture();
    clear();
    if (picked->kind == Kind::body) {
        m_document.changeBodies(Document::tr("Delete"), erase);
    } else {
        m_document.changeInstruments(Document::tr("Delete"), [&](Instruments& all) {
            picked->kind == Kind::probe     ? erase(all.probes)
            : picked->kind == Kind::profile ? erase(all.profiles)
                                            : erase(all.dyeRakes);
        });
    }
    m_document.endGesture();
}

void Selection::setDigits(const std::string& digits) {
    const std::optional<Item> picked = item();
    if (!picked || picked->kind != Kind::body) return;
    m_document.changeBodies(Document::tr("Airfoil"), [&](std::vector<Body>& bodies) {
        if (auto* airfoil = std::get_if<Airfoil>(&bodies[picked->index].shape)) airfoil->digits = digits;
    });
    m_document.endGesture();
}

std::optional<Import> Selection::changeMesh(const QString& name, const std::function<void(Import&)>& change) {
    const std::optional<Item> picked = item();
    const Import* shape = picked && picked->kind == Kind::body
                              ? std::get_if<Import>(&m_document.bodies()->at(picked->index).shape)
                              : nullptr;
    if (shape == nullptr || shape->model->isFlat()) return std::nullopt;
    Import changed = *shape;
    change(changed);
    m_document.changeBodies(name, [&](std::vector<Body>& bodies) { bodies[picked->index].shape = changed; });
    m_document.endGesture();
    return changed;
}

}  // namespace flumen
