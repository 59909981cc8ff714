#pragma once
#include <QOffscreenSurface>

#include "shell/commands.hpp"
#include "shell/importer.hpp"
#include "shell/keeper.hpp"
#include "shell/workspace.hpp"

namespace flumen {

/// Does what must come before the application object and its threads.
void prepareQt();

class MainWindow : public QMainWindow {
public:
    /// `name` is the file or the lesson that `scene` came from.
    MainWindow(Scene scene, const Team& team, const std::string& name = "");

    [[nodiscard]] Session& session() { return m_session; }
    [[nodiscard]] Viewport& viewport() { return *m_viewport; }
    [[nodiscard]] Workspace& workspace() { return m_workspace; }
    [[nodiscard]] const Commands& commands() const { return m_commands; }
    /// Offers the drawing that was last left unsaved, if any, once the first scene runs.
    void offerRecovery();
    /// The whole window, flow included.
    [[nodiscard]] QImage picture();

private:
    /// These fill the list of commands, in shell/file_menu.cpp and shell/menus.cpp.
    void addFileMenu();
    void addSavingCommands();
    void addLessonMenu();
    void addToolsMenu();
    void addEditMenu();
    void addFlowMenu();
    void addViewMenu();
    void addSpaceSwitches();
    QList<QAction*> addDevicesMenu();
    void addWindowMenu();

    Theme m_theme = darkTheme();
    std::unique_ptr<QOffscreenSurface> m_sharingSurface;
    Session m_session;
    Viewport* m_viewport;
    std::unique_ptr<QWidget> m_flow;  ///< owns the viewport, which must go before the session
    Loader m_loader;
    Library m_library;
    Importer m_importer;
    Keeper m_keeper;
    Commands m_commands;
    Workspace m_workspace;
};

}  // namespace flumen
