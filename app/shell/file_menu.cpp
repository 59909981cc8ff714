#include <QFileDialog>
#include <QInputDialog>
#include <QMenu>
#include "shell/main_window.hpp"

namespace flumen {

void MainWindow::addFileMenu() {
    constexpr Command::Needs nothing = Command::Needs::nothing;
    QMenu& menu = m_commands.beginGroup(tr("&File"), nullptr);
    m_commands.add({tr("&New Tunnel"),
                    {QKeySequence::New},
                    tr("Open an empty tunnel, for a shape of your own"),
                    [this] { m_library.openPlainTunnel(2); },
                    "",
                    nothing});
    m_commands.add({tr("New Tunnel in &3D"),
                    {Qt::CTRL | Qt::SHIFT | Qt::Key_N},
                    tr("Open an empty 3D tunnel"),
                    [this] { m_library.openPlainTunnel(3); },
                    "",
                    nothing});
    m_commands.add({tr("&Open…"),
                    {QKeySequence::Open},
                    tr("Open a scene, or go on from a checkpoint"),
                    [this] {
                        const QString path = QFileDialog::getOpenFileName(
                            this, tr("Open Scene"), Library::recentFiles().value(0),
                            tr("Scenes and checkpoints (*.toml *.TOML *.checkpoint);;All files (*)"));
                        if (!path.isEmpty()) m_library.open(path.toStdString());
                    },
                    "",
                    nothing});
    for (const auto& [title, list] :
         {std::pair(tr("Open &Recent"), &Library::recentFiles), {tr("Reco&ver Drawing"), &Autosaver::files}}) {
        connect(&menu, &QMenu::aboutToShow, this, [this, files = menu.addMenu(title), paths = list] {
            files->clear();
            for (const QString& path : paths())
                files->addAction(QString(path).replace('&', "&&"),
                                 [this, path] { m_library.open(path.toStdString()); });
            files->setEnabled(!files->isEmpty());
        });
    }
    m_commands.add({tr("&Import Shape…"),
                    {Qt::CTRL | Qt::Key_I},
                    tr("Bring in a picture, an SVG, airfoil coordinates or a mesh. Dropping the file does too"),
                    [this] {
                        m_importer.bringIn(
                            QFileDialog::getOpenFileNames(this, tr("Import Shape"), {}, Importer::kindsOfFile()));
                    }});
    addSavingCommands();
    m_commands.separate(nullptr);
    m_commands.add({tr("&Quit"), {Qt::CTRL | Qt::Key_Q}, tr("Close Flumen"), [this] { close(); }, "", nothing});
}

void MainWindow::addSavingCommands() {
    m_commands.separate(nullptr);
    m_commands.add({tr("&Save Scene"), {Qt::Key_F9}, tr("Save the scene with its drawing in Documents/Flumen"), [this] {
                        m_keeper.keepScene();
                    }});
    m_commands.add({tr("Save Scene &As…"),
                    {QKeySequence::Save},
                    tr("Save the scene with its drawing, under a name that you choose"),
                    [this] {
                        QFileDialog dialog(this, tr("Save Scene"), {}, tr("Scenes (*.toml);;All files (*)"));
                        dialog.setAcceptMode(QFileDialog::AcceptSave);
                        dialog.setDefaultSuffix("toml");
                        if (dialog.exec() == QDialog::Accepted) m_keeper.keepScene(dialog.selectedFiles().first());
                    }});
    m_commands.add({tr("Save Chec&kpoint"),
                    {Qt::SHIFT | Qt::Key_F9},
                    tr("Save the scene with its flow in Documents/Flumen, to go on from later"),
                    [this] { m_keeper.keepCheckpoint(); }});
    m_commands.separate(nullptr);
    m_commands.add({tr("Save &Picture"), {Qt::Key_F6}, tr("Save a PNG of the flow in Documents/Flumen"), [this] {
                        m_keeper.keepPicture();
                    }});
    m_commands.add({tr("Save &Large Picture…"),
                    {Qt::SHIFT | Qt::Key_F6},
                    tr("Save a PNG of the flow alone, as wide as you choose"),
                    [this] {
                        bool isChosen = false;
                        const int widest = m_viewport->widestPrint();
                        const int width = QInputDialog::getInt(this, tr("Save Large Picture"),
                                                               tr("Width in pixels, up to %1").arg(widest), 3840, 16,
                                                               widest, 100, &isChosen);
                        if (isChosen) m_keeper.keepPrint(width);
                    }});
    m_commands.add({tr("Record &Clip"),
                    {Qt::Key_F7},
                    tr("Start or end an MP4 of the flow in Documents/Flumen"),
                    [this] { m_keeper.setRecording(!m_keeper.isRecording()); },
                    "",
                    Command::Needs::scene,
                    [this] { return m_keeper.isRecording(); }});
    m_commands.add({tr("Save &Table"), {Qt::Key_F8}, tr("Save all the plots as CSV in Documents/Flumen"), [this] {
                        m_keeper.keepTable();
                    }});
    m_commands.add({tr("&Export Results"),
                    {Qt::CTRL | Qt::Key_E},
                    tr("Save this moment's fields for ParaView, and its readings as CSV, in Documents/Flumen"),
                    [this] { m_keeper.keepResults(); }});
    const auto isRecording = [this] { return !m_session.controls().recordsTo.empty(); };
    m_commands.add({tr("Recor&d Results"),
                    {Qt::CTRL | Qt::SHIFT | Qt::Key_E},
                    tr("Start or end a time series of the same"),
                    [=, this] { m_keeper.setRecordingResults(!isRecording()); },
                    "",
                    Command::Needs::scene,
                    isRecording});
}

}  // namespace flumen
