#include "saving/keepsakes.hpp"

#include <QDateTime>
#include <QRegularExpression>
#include <QStandardPaths>

#include <QBuffer>
#include "base/files.hpp"
#include "base/packing.hpp"
#include "lesson/control.hpp"
#include "output/csv.hpp"
#include "scene/lesson.hpp"
#include "scene/scene_reader.hpp"
#include "scene/scene_writer.hpp"

namespace flumen {
namespace {

class Table {
public:
    void add(const std::string& source, const std::string& across, const std::string& quantity, const Curve& curve) {
        for (const glm::dvec2 point : curve)
            text += fmt::format("{},{},{:.9g},{},{:.7g}\r\n", csvText(source), csvText(across), point.x,
                                csvText(quantity), point.y);
    }

    std::string text = "source,against,at,quantity,value\r\n";
};

}  // namespace

QString datedName(const std::string& title) {
    const QString name =
        QString::fromStdString(title).left(50).replace(QRegularExpression(R"([^\p{L}\p{N}-]+)"), " ").trimmed();
    return name + QDateTime::currentDateTime().toString(" yyyy-MM-dd HH.mm.ss.zzz");
}

QString keepsakePath(const std::string& title, const QString& suffix) {
    return QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation) + "/Flumen/" + datedName(title) + suffix;
}

void savePicture(const std::filesystem::path& path, const QImage& picture) {
    QBuffer bytes;
    if (!picture.save(&bytes, "PNG"))
        throw Error("{} was not saved: there is no picture yet, or no memory for one.", path.string());
    saveFile(path, bytesOf(bytes.data()));
}

Scene sceneOf(const Document& document, const Viewpoint& viewpoint) {
    Scene scene = document.draft().laidOver(*document.scene());
    scene.viewing.field = viewpoint.field;
    scene.viewing.layers = viewpoint.layers;
    scene.checkpoint.reset();
    if (scene.lesson && (!scene.lesson->isAsWritten || isRedrawn(*document.scene(), document.draft())))
        scene.lesson.reset();
    return scene;
}

void saveScene(const std::filesystem::path& path, Scene scene) {
    std::string text = writeScene(scene);
    try {
        if (scene.lesson) parseScene(text, "");
    } catch (const InputError&) {
        scene.lesson.reset();
        text = writeScene(scene);
    }
    saveFile(path, text);
}

std::string tableOf(const Readings& readings, const Scene& scene) {
    Table table;
    if (readings.lesson) {
        const std::string across = scene.lesson->abscissa();
        table.add("Lesson, measured", across, scene.lesson->plot.label, readings.lesson->measuredCurve);
        table.add("Lesson, theory", across, scene.lesson->plot.label, readings.lesson->theoryCurve);
        table.add("Lesson, published", across, scene.lesson->plot.label, readings.lesson->published);
    }
    for (const Signal& history : readings.histories) {
        for (const auto& [name, curve] : history.parts)
            table.add(history.title, "t (s)", name + (history.unit.empty() ? "" : " (" + history.unit + ")"), curve);
    }
    for (const ProfileReading& profile : readings.profiles) {
        for (int axis = 0; axis < scene.grid.dimensions(); ++axis)
            table.add("Along " + profile.line.name, "distance (m)", std::string(velocityNames[axis]) + " (m/s)",
                      profile.curveOf(axis));
        table.add("Along " + profile.line.name, "distance (m)", "p (Pa)", profile.curveOf(3));
    }
    return table.text;
}

}  // namespace flumen
