#pragma once
#include "document/document.hpp"
#include "render/viewpoint.hpp"

namespace flumen {

/// The body or instrument that has been picked, and the gestures that move, turn and resize it.
class Selection {
public:
    /// How it is shown, in pixels.
    struct Frame {
        QRectF bounds;
        std::optional<QPointF> turningGrip;
        std::optional<QPointF> sizingGrip;
    };

    Selection(Document& document, const Viewpoint& viewpoint) : m_document(document), m_viewpoint(viewpoint) {}

    /// Takes hold of a grip, or else picks what is under the pixel. Returns whether there was either.
    bool press(QPointF pixel);
    void drag(QPointF pixel);
    void remove();
    void clear() { m_item.reset(); }
    void selectBody(std::size_t index) { m_item = {Kind::body, index, m_document.leaps()}; }
    /// Changes the mesh that is selected, as one step of the history. Returns it, if there is one.
    std::optional<Import> changeMesh(const QString& name, const std::function<void(Import&)>& change);
    /// Gives an airfoil other digits.
    void setDigits(const std::string& digits);

    [[nodiscard]] std::optional<Frame> frame() const;

private:
    enum class Kind { body, probe, profile, dyeRake };
    enum class Hold { whole, start, end, turning, sizing };
    struct Item {
        Kind kind = Kind::body;
        std::size_t index = 0;
        int leaps = 0;  ///< see Document::leaps()
    };

    [[nodiscard]] std::optional<Item> item() const;
    static std::array<Point*, 2> endsOf(const Item& item, Instruments& instruments);
    [[nodiscard]] std::array<QPointF, 2> endsOnScreen(const Item& item) const;
    bool pickInstrument(QPointF pixel);
    bool pickBody(QPointF pixel);
    [[nodiscard]] Shape reshapedFor(const Shape& shape, QPointF pixel) const;

    Document& m_document;
    const Viewpoint& m_viewpoint;
    std::optional<Item> m_item;
    Hold m_hold = Hold::whole;
    Draft m_before;  ///< this gesture
    QPointF m_pressed;
    glm::dvec3 m_heldAt{};  ///< in cells
};

}  // namespace flumen
