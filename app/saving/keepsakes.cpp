#include "saving/keepsakes.hpp"

#include <QDateTime>
#include <QDir>
#include <QRegularExpression>
#include <QSaveFile>
#include <QStandardPaths>

#include "scene/lesson.hpp"

namespace flumen {
namespace {

void save(const QString& path, const std::function<bool(QIODevice&)>& write) {
    QFileInfo(path).dir().mkpath(".");
    QSaveFile file(path);
    if (!file.open(QFile::WriteOnly) || !write(file) || !file.commit())
        throw Error("{} was not saved: {}.", path.toStdString(), file.errorString().toStdString());
}

/// As RFC 4180 quotes it. A spreadsheet would take some first characters for the start of a formula.
std::string cellOf(const std::string& text) {
    QString cell = QString::fromStdString(text);
    if (!cell.isEmpty() && QString("=+-@\t\r").contains(cell.front())) cell.prepend('\'');
    return '"' + cell.replace('"', "\"\"").toStdString() + '"';
}

class Table {
public:
    void add(const std::string& source, const std::string& across, const std::string& quantity, const Curve& curve) {
        for (const glm::dvec2 point : curve)
            text += fmt::format("{},{},{:.9g},{},{:.7g}\r\n", cellOf(source), cellOf(across), point.x, cellOf(quantity),
                                point.y);
    }

    std::string text = "source,against,at,quantity,value\r\n";
};

}  // namespace

QString keepsakePath(const std::string& title, const QString& suffix) {
    const QString name =
        QString::fromStdString(title).left(50).replace(QRegularExpression(R"([^\p{L}\p{N}-]+)"), " ").trimmed();
    const QString stem = QString("%1/Flumen/%2 %3")
                             .arg(QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation), name,
                                  QDateTime::currentDateTime().toString("yyyy-MM-dd HH.mm.ss.zzz"));
    return stem + '.' + suffix;
}

void saveText(const QString& path, const std::string& text) {
    save(path, [&](QIODevice& file) { return file.write(text.data(), std::ssize(text)) == std::ssize(text); });
}

void savePicture(const QString& path, const QImage& picture) {
    save(path, [&](QIODevice& file) { return picture.save(&file, "PNG"); });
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
