#include "shell/main_window.hpp"

#include <QCoreApplication>
#include <QPainter>
#include <QScreen>

#include <QFileInfo>
#include <thread>
#include "base/system.hpp"
#include "render/gl_sharing.hpp"

namespace flumen {
namespace {

std::unique_ptr<QOffscreenSurface> makeSurface() {
    auto surface = std::make_unique<QOffscreenSurface>();
    surface->create();
    return surface;
}

}  // namespace

void prepareQt() {
    // On a thread that gives way to the window, since the threads that a CPU driver starts take after it.
    std::thread([] {
        yieldToTheWindow();
        loadDrivers();
    }).join();
    QCoreApplication::setOrganizationName("flumen");
    QCoreApplication::setApplicationName("flumen");
    QSurfaceFormat format;
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    format.setRenderableType(QSurfaceFormat::OpenGL);
    QSurfaceFormat::setDefaultFormat(format);
    QCoreApplication::setAttribute(Qt::AA_ShareOpenGLContexts);
    qputenv("QT_QPA_UPDATE_IDLE_TIME", "0");  // the viewport paces itself, so Qt need not rest 5 ms before each frame
}

MainWindow::MainWindow(Scene scene, const Team& team, const std::string& name)
    : m_sharingSurface(makeSurface()),
      m_session(std::move(scene), team, [&surface = *m_sharingSurface] { return makeGlSharing(surface); }),
      m_viewport(new Viewport(m_session, m_theme)),
      m_flow(createWindowContainer(m_viewport)),
      m_loader(m_session, *m_viewport),
      m_library(m_session, m_loader, name),
      m_importer(m_session, *m_viewport, m_loader, m_library),
      m_keeper(m_session, *m_viewport),
      m_commands(*this, m_session, [this] { m_viewport->refresh(); }),
      m_workspace(*this, m_session, *m_viewport, m_theme, [this] { m_commands.setTheme(m_theme); }) {
    m_flow->setMinimumSize(66 * gap, 38 * gap);
    m_flow->setFocusPolicy(Qt::StrongFocus);
    setCentralWidget(m_flow.get());
    setAcceptDrops(true);
    installEventFilter(&m_importer);
    m_viewport->installEventFilter(&m_importer);

    addFileMenu();
    addLessonMenu();
    addToolsMenu();
    addEditMenu();
    addFlowMenu();
    addViewMenu();
    m_workspace.addDocks(addDevicesMenu());
    addWindowMenu();

    m_workspace.setLight(false);
    setWindowTitle("Flumen");
    resize(QSize(1440, 860).boundedTo(screen()->availableSize() * 0.95));
    m_flow->setFocus();
}

void MainWindow::offerRecovery() {
    const QString path = Autosaver::fileToOffer();
    if (path.isEmpty()) return;
    const auto dismiss = [path] { Autosaver::noteAnswer(path); };
    const auto recover = [=, this] {
        dismiss();
        m_library.open(path.toStdString());
    };
    const Message offer{
        tr("A drawing was left unsaved: %1.").arg(QFileInfo(path).completeBaseName().section('.', 0, -3)).toStdString(),
        {{"Recover", recover}, {"Dismiss", dismiss}}};
    connect(
        &m_session.document(), &Document::opened, this, [this, offer] { m_viewport->showMessage(offer); },
        Qt::SingleShotConnection);
}

QImage MainWindow::picture() {
    QImage whole = grab().toImage();
    QPainter(&whole).drawImage(centralWidget()->geometry(), m_viewport->picture());
    return whole;
}

}  // namespace flumen
