#include "shell/dialogs.hpp"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFontDatabase>
#include <QListWidget>
#include <QMenu>
#include <QPlainTextEdit>
#include <QProcess>
#include <QProgressBar>
#include <QScreen>
#include <QShortcut>
#include <QTextBrowser>

#include "panels/styling.hpp"
#include "scene/catalogue.hpp"

namespace flumen {
namespace {

/// `size` is in lines of text, so that it follows the font.
QDialog& showDialog(QWidget& parent, const QString& title, const QList<QWidget*>& contents, QSizeF size) {
    auto* dialog = new QDialog(&parent);
    dialog->setObjectName(title);
    dialog->setWindowTitle(title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    auto* column = new QVBoxLayout(dialog);
    for (QWidget* widget : contents) column->addWidget(widget);
    dialog->resize((size * parent.fontMetrics().height()).toSize().boundedTo(parent.screen()->availableSize() * 0.96));
    dialog->show();
    return *dialog;
}

QString rowsOf(const Commands::Group& group) {
    QString rows;
    for (const QAction* action : group.actions) {
        if (action->isVisible() && !action->shortcut().isEmpty()) {
            rows += QString("<tr><td align=right><nobr><b>%1</b>&nbsp;&nbsp;</nobr></td><td>%2</td></tr>")
                        .arg(action->shortcut().toString(QKeySequence::NativeText).toHtmlEscaped(),
                             action->iconText().toHtmlEscaped());
        }
    }
    return rows.isEmpty() ? rows
                          : QString("<tr><td></td><td><h3>%1</h3></td></tr>%2<tr><td></td></tr>")
                                .arg(group.menu->menuAction()->iconText(), rows);
}

}  // namespace

void showKeySheet(QWidget& parent, const Commands& commands) {
    constexpr int rowsPerColumn = 32;
    QStringList columns{""};
    for (const Commands::Group& group : commands.groups()) {
        const QString rows = rowsOf(group);
        if (!columns.last().isEmpty() && (columns.last() + rows).count("<tr>") > rowsPerColumn) columns << "";
        columns.last() += rows;
    }
    auto* sheet = new QTextBrowser;
    sheet->setHtml("<table width=98%><tr><td><table>" + columns.join("</table></td><td><table>") +
                   "</table></td></tr></table>");
    showDialog(parent, QObject::tr("Keys"), {sheet}, {70, 42});
}

void showGallery(QWidget& parent, const std::string& currentTitle,
                 const std::function<void(const std::string&)>& open) {
    auto* list = new QListWidget;
    QLabel* hint = plainLabel(faintRole);
    hint->setText(QObject::tr("Click a lesson, or press its letter. Page Up and Page Down go from one to the next."));
    QDialog& dialog = showDialog(parent, QObject::tr("Lessons"), {list, hint}, {76, 47});
    const int width = (dialog.width() - 7 * gap) / 5;
    list->setViewMode(QListView::IconMode);
    list->setMovement(QListView::Static);
    list->setResizeMode(QListView::Adjust);
    list->setWordWrap(true);
    list->setIconSize({width - gap, (width - gap) / 2});
    list->setGridSize({width, width / 2 + 2 * list->fontMetrics().height() + gap});
    const auto choose = [&dialog, open](const QListWidgetItem* item) {
        open(item->data(Qt::UserRole).toString().toStdString());
        dialog.close();
    };
    for (char letter = 'A'; const BuiltInLesson& lesson : lessons()) {
        const QString name = QString::fromStdString(lesson.name);
        const QPixmap picture =
            QPixmap(":/pictures/" + name + ".jpg")
                .scaled(list->iconSize() * list->devicePixelRatio(), Qt::KeepAspectRatio, Qt::SmoothTransformation);
        auto* item = new QListWidgetItem(
            picture, QString("%1 · %2").arg(QChar(letter), QString::fromStdString(lesson.scene.title)), list);
        item->setData(Qt::UserRole, name);
        item->setSizeHint(list->gridSize());
        if (lesson.scene.title == currentTitle) list->setCurrentItem(item);
        QObject::connect(new QShortcut(QKeySequence(letter++), &dialog), &QShortcut::activated,
                         [choose, item] { choose(item); });
    }
    QObject::connect(list, &QListWidget::itemClicked, choose);
    QObject::connect(list, &QListWidget::itemActivated, choose);
}

void showLessonCheck(QWidget& parent, const Team& team) {
    auto* log = new QPlainTextEdit;
    log->setReadOnly(true);
    log->setLineWrapMode(QPlainTextEdit::NoWrap);
    log->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    auto* progress = new QProgressBar;
    progress->setRange(0, static_cast<int>(lessons().size()));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QDialog& dialog = showDialog(parent, QObject::tr("Check Before Class"), {log, progress, buttons}, {64, 30});
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::close);

    auto* check = new QProcess(&dialog);
    check->setProcessChannelMode(QProcess::MergedChannels);
    QObject::connect(check, &QProcess::readyRead, log, [=] {
        while (check->canReadLine()) log->appendPlainText(QString(check->readLine()).trimmed());
        progress->setValue(std::min(log->blockCount() - 1, progress->maximum()));
    });
    QObject::connect(&dialog, &QDialog::finished, check, [check] {
        check->kill();
        check->waitForFinished();
    });
    QStringList devices;
    for (const Member& member : team.members) devices << QString::number(member.device);
    devices.removeDuplicates();
    check->start(QCoreApplication::applicationFilePath(), {"lessons", "--check", "--devices", devices.join(',')});
}

}  // namespace flumen
