#include "panels/styling.hpp"

#include <QApplication>
#include <QPainter>
#include <QStyleFactory>
#include <QSvgRenderer>

#include "base/embedded.hpp"

namespace flumen {

const EmbeddedFiles& iconFiles();

void applyTheme(const Theme& theme) {
    QPalette palette(theme.text, theme.field, theme.field.lighter(120), theme.backdrop, theme.field, theme.text,
                     theme.warning, theme.field, theme.panel);
    palette.setColor(QPalette::AlternateBase, theme.backdrop);
    palette.setColor(QPalette::Highlight, theme.accent);
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(faintRole, theme.faintText);
    for (const QPalette::ColorRole role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(QPalette::Disabled, role, theme.faintText);
    }
    QApplication::setStyle(QStyleFactory::create("Fusion"));
    QApplication::setPalette(palette);
}

namespace {

QPixmap drawn(const std::string& name, int size, const QColor& colour) {
    const std::string_view drawing = iconFiles().at(name + ".svg");
    QSvgRenderer renderer(
        QByteArray(drawing.data(), std::ssize(drawing)).replace("currentColor", colour.name().toLatin1()));
    QPixmap pixels(size, size);
    pixels.fill(Qt::transparent);
    QPainter painter(&pixels);
    renderer.render(&painter);
    return pixels;
}

}  // namespace

QIcon themedIcon(const std::string& name, const Theme& theme) {
    QIcon icon;
    for (const int size : {16, 24, 48, 96}) icon.addPixmap(drawn(name, size, theme.text));
    return icon;
}

QCursor largePointer(double magnification, double pixelRatio) {
    QPixmap arrow = drawn("pointer", qRound(34 * magnification * pixelRatio), Qt::black);
    arrow.setDevicePixelRatio(pixelRatio);
    return QCursor(arrow, qRound(2 * magnification), qRound(2 * magnification));
}

QScrollArea* scrolling(QWidget* contents) {
    auto* area = new QScrollArea;
    area->setWidget(contents);
    area->setWidgetResizable(true);
    area->setFrameShape(QFrame::NoFrame);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->setMinimumWidth(38 * gap);
    area->setFocusPolicy(Qt::NoFocus);
    return area;
}

QLabel* plainLabel(QPalette::ColorRole role) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->setForegroundRole(role);
    return label;
}

}  // namespace flumen
