#pragma once
#include <QMainWindow>
#include <QOffscreenSurface>

#include "shell/viewport.hpp"

namespace flumen {

/// Sets what Qt must know about GL before the application object is made.
void prepareGl();

class MainWindow : public QMainWindow {
public:
    MainWindow(Scene scene, const Team& team);
    ~MainWindow() override;

    [[nodiscard]] Session& session() { return m_session; }
    [[nodiscard]] Viewport& viewport() { return *m_viewport; }
    /// The whole window, flow included.
    [[nodiscard]] QImage picture();

private:
    QAction* add(QMenu& menu, const QString& text, const QList<QKeySequence>& keys, const QString& tip,
                 const std::function<void(bool)>& act, const std::string& icon = {});
    /// Hides it while the scene is 2D.
    QAction* onlyIn3d(QAction* action);
    void addFileMenu();
    void addEditMenu();
    void addFlowMenu();
    QList<QAction*> addDevicesMenu();
    void addViewMenu(const QList<QDockWidget*>& docks);
    QDockWidget* addDock(const QString& title, QWidget* contents, Qt::DockWidgetArea area);
    void open(const std::string& path);
    void setTheme(const Theme& theme);

    Theme m_theme = darkTheme();
    std::unique_ptr<QOffscreenSurface> m_sharingSurface;
    Session m_session;
    Viewport* m_viewport;
    QToolBar* m_toolBar;
    std::map<QAction*, std::string> m_icons;
};

}  // namespace flumen
