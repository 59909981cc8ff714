#include "shell/launch.hpp"

#include <QApplication>
#include <QImageWriter>
#include <clocale>

#include <QBuffer>
#include <QFileInfo>
#include "base/files.hpp"
#include "base/packing.hpp"
#include "cli/printing.hpp"
#include "output/checkpoint.hpp"
#include "scene/catalogue.hpp"
#include "shell/main_window.hpp"

namespace flumen {
namespace {

/// Qt aborts where it cannot reach a display. Its first warning holds the cause.
void explainFailureToStart(QtMsgType type, const QMessageLogContext& /*context*/, const QString& message) {
    static const std::string cause = message.section('\n', 0, 0).trimmed().toStdString();
    if (type != QtFatalMsg) return;
    printMessage(fmt::format(
        "The window cannot open ({}). Start Flumen on a desktop, or use `flumen run`, which needs no display.", cause));
    std::_Exit(exitFailed);
}

void checkGl() {
    const QOpenGLContext* context = QOpenGLContext::globalShareContext();
    if (context == nullptr || !context->isValid() || context->format().version() < std::pair(3, 3)) {
        throw Error(
            "The window needs OpenGL 3.3, which this display does not offer. Install your GPU's driver, or Mesa "
            "(sudo apt install libgl1-mesa-dri).");
    }
}

void saveScreenshot(const QImage& picture, const std::string& path) {
    QBuffer bytes;
    QImageWriter writer(&bytes, QFileInfo(QString::fromStdString(path)).suffix().toLower().toUtf8());
    if (!writer.write(picture))
        throw InputError("{} cannot be written: {}. Give a name that ends in .png.", path,
                         writer.errorString().toStdString());
    saveFile(path, bytesOf(bytes.data()));
}

Json toJson(const Report& report, const Snapshot& snapshot, const FrameMeter& frames) {
    Json json = toJson(report);
    json["fps"] = frames.framesPerSecond();
    if (const std::optional<WallTime> slowest = frames.slowestResponse()) json["slowest_response"] = slowest->count();
    for (std::size_t i = 0; i < report.team.members.size(); ++i) {
        const auto path = snapshot.sights.pathOf(report.team.members[i].member.id);
        json["devices"][i]["display"] = !path ? Json() : Json(path == DisplayPath::interop ? "interop" : "copy");
    }
    return json;
}

}  // namespace

void showWindow(const Invocation& invocation) {
    Scene scene = invocation.subject.empty() ? loadLesson(openingLesson, invocation.settings)
                                             : loadSceneOrCheckpoint(invocation.subject, invocation.settings);
    prepareQt();
    int count = 1;
    std::string name = "flumen";
    char* arguments = name.data();
    const QtMessageHandler usualHandler = qInstallMessageHandler(explainFailureToStart);
    const QApplication application(count, &arguments);
    qInstallMessageHandler(usualHandler);
    std::setlocale(LC_NUMERIC, "C");  // Qt has just adopted the user's, and OpenCL compilers run in this process
    checkGl();

    MainWindow window(std::move(scene), invocation.team,
                      invocation.subject.empty() ? openingLesson : invocation.subject);
    if (!invocation.quitAfter) window.workspace().recall();  // a script gets the same window every time
    window.offerRecovery();
    Session& session = window.session();
    session.setFullSpeed(invocation.fullSpeed);
    const auto refusesStart = [](const Snapshot& snapshot) {
        return !snapshot.scene && snapshot.failure && snapshot.failure->isBadInput;
    };
    QTimer quitTimer;
    quitTimer.setTimerType(Qt::PreciseTimer);
    QObject::connect(&quitTimer, &QTimer::timeout, &window, [] { QApplication::exit(); });
    QObject::connect(&session, &Session::updated, &window, [&] {
        const Snapshot& snapshot = session.snapshot();
        if (refusesStart(snapshot)) QApplication::exit();
        if (invocation.quitAfter && !quitTimer.isActive() && (snapshot.sights != Sights{} || snapshot.failure)) {
            quitTimer.start(std::chrono::round<std::chrono::milliseconds>(*invocation.quitAfter));
        }
    });
    QObject::connect(&session, &Session::noticed, [](const QString& text) { printMessage(text.toStdString()); });
    window.show();
    window.workspace().setProjecting(invocation.projects);
    QApplication::exec();
    if (!invocation.quitAfter) window.workspace().remember();

    const FrameMeter frames = window.viewport().meter();
    if (!invocation.screenshot.empty() && !refusesStart(session.snapshot()))
        saveScreenshot(window.picture(), invocation.screenshot);
    if (!invocation.flowPicture.empty() && session.snapshot().scene)
        saveScreenshot(window.viewport().flowPicture(), invocation.flowPicture);
    const std::optional<Report> report = session.finish();
    if (const std::optional<Failure>& failure = session.snapshot().failure) {
        if (failure->isBadInput) throw InputError("{}", failure->text);
        if (invocation.quitAfter || invocation.json) throw Error("{}", failure->text);
    }
    if (invocation.json && !report)
        throw Error("The window was closed before the flow started, so there is nothing to report.");
    if (invocation.json) printJson(toJson(*report, session.snapshot(), frames));
}

}  // namespace flumen
