#include "shell/importer.hpp"
#include <QDropEvent>
#include <QFileInfo>
#include <QMimeData>
#include "scene/catalogue.hpp"
#include "scene/placement.hpp"
#include "scene/tunnel.hpp"

namespace flumen {
namespace {

QString missedText(const Import& shape) {
    return Importer::tr(
               "The plane meets nothing of %1. Shift+X and Shift+Y tip it, and Ctrl+Up and Ctrl+Down move the cut.")
        .arg(shape.model->name.c_str());
}

}  // namespace

QString Importer::kindsOfFile() {
    QStringList patterns;
    for (const auto& [extension, kind] : shapeExtensions()) {
        const QString pattern = '*' + QString::fromStdString(std::string(extension));
        patterns << pattern << pattern.toUpper();
    }
    return tr("Meshes, pictures and airfoils (%1);;All files (*)").arg(patterns.join(' '));
}

void Importer::bringIn(const QStringList& paths, std::optional<QPointF> pixel) {
    if (paths.empty()) return;
    m_loader.start(
        QFileInfo(paths.first()).fileName(),
        [=, this](const Progress& progress) {
            std::vector<Import> shapes;
            QStringList warnings;
            for (const QString& path : paths) {
                const auto done = static_cast<double>(shapes.size());
                const auto count = static_cast<double>(paths.size());
                ShapeFile file = readShapeFile(path.toStdString(), progress.stage(done / count, (done + 1) / count));
                for (const std::string& warning : file.warnings) warnings << QString::fromStdString(warning);
                shapes.push_back({std::make_shared<const Model>(std::move(file.model))});
            }
            return [=, this] { place(shapes, pixel, warnings); };
        },
        true);
}

void Importer::place(const std::vector<Import>& shapes, std::optional<QPointF> pixel, QStringList warnings) {
    Document& document = m_session.document();
    if (!document.scene()) throw Error("There is no scene yet to bring a shape into.");
    const Viewpoint& viewpoint = m_viewport.viewpoint();
    const std::optional<SliceSpot> spot = pixel ? viewpoint.spotAt(*pixel) : std::nullopt;
    m_viewport.tools().choose(Tool::select);
    document.endGesture();
    document.changeBodies(tr("Import"), [&](std::vector<Body>& bodies) {
        for (const Import& loose : shapes) {
            Import shape = fittedInto(*document.scene(), loose);
            if (spot && viewpoint.grid().box().contains(glm::floor(spot->cells)))
                shape.center = document.scale().point(spot->cells);
            if (goesThrough(shape)) shape.center.value.z = 0;
            if (isCutInVain(shape)) warnings << missedText(shape);
            bodies.push_back(bodyOf(std::move(shape), bodies));
        }
    });
    document.endGesture();
    m_viewport.tools().selection().selectBody(document.bodies()->size() - 1);
    if (!warnings.empty()) return emit m_session.noticed(warnings.join('\n'));
    m_viewport.showNews(tr("Drag it to move it. Its grips turn and resize it.") +
                        (shapes.back().model->isFlat() ? "" : tr(" Shift+X and Shift+Y tip it.")));
}

void Importer::changeMesh(const QString& name, const std::function<void(Import&)>& change) {
    const std::optional<Import> mesh = m_viewport.tools().selection().changeMesh(name, change);
    if (!mesh) return m_viewport.showNews(tr("First select an imported mesh, with M."));
    isCutInVain(*mesh) ? m_viewport.showNotice(missedText(*mesh)) : m_viewport.showMessage({});
}

void Importer::tip(int axis) {
    changeMesh(tr("Tip"), [axis](Import& mesh) { mesh.tilt[axis] = std::remainder(mesh.tilt[axis] - 90, 360); });
}

void Importer::moveCut(int direction) {
    changeMesh(tr("Move Cut"), [direction](Import& mesh) {
        constexpr double stops = 20;
        if (mesh.cut) mesh.cut = std::clamp(std::round(*mesh.cut * stops) + direction, 1.0, stops - 1) / stops;
    });
}

bool Importer::eventFilter(QObject* watched, QEvent* event) {
    auto* drop = dynamic_cast<QDropEvent*>(event);
    if (drop == nullptr) return false;
    QStringList paths;
    for (const QUrl& url : drop->mimeData()->urls()) {
        if (url.isLocalFile()) paths << url.toLocalFile();
    }
    if (paths.empty()) return false;
    // Never a move, after which a file manager would delete the file.
    drop->setDropAction(Qt::CopyAction);
    drop->accept();
    if (event->type() != QEvent::Drop) return true;
    try {
        const std::string first = paths.first().toStdString();
        const QPointF pixel = drop->position() / m_viewport.magnification();
        namesAShape(first) ? bringIn(paths, watched == &m_viewport ? std::optional(pixel) : std::nullopt)
                           : m_library.open(first);
    } catch (const InputError& refusal) {
        emit m_session.noticed(refusal.what());
    }
    return true;
}

}  // namespace flumen
