#pragma once
#include <gtest/gtest.h>

#include <QProcess>
#include <nlohmann/json.hpp>

#include "base/clock.hpp"

namespace flumen::lab {

/// The real program, started as a user would. `environment` holds entries like "NAME=value", and then any command to
/// run it under.
class Program {
public:
    explicit Program(const QStringList& arguments, const QStringList& environment = {}) {
        m_process.start("env", environment + QStringList{FLUMEN_PROGRAM} + arguments);
    }

    [[nodiscard]] qint64 id() const { return m_process.processId(); }
    [[nodiscard]] WallTime age() const { return since(m_start); }
    /// These wait for it to end. The status is -1 after a crash.
    int status() {
        m_process.waitForFinished(600'000);
        return m_process.exitStatus() == QProcess::NormalExit ? m_process.exitCode() : -1;
    }
    std::string errors() {
        status();
        return m_process.readAllStandardError().toStdString();
    }
    std::string output() {
        status();
        return m_process.readAllStandardOutput().toStdString();
    }
    nlohmann::json json() {
        EXPECT_EQ(status(), 0) << errors();
        return nlohmann::json::parse(output());
    }

private:
    Clock::time_point m_start = Clock::now();
    QProcess m_process;
};

/// What another program prints.
inline QByteArray outputOf(const QString& program, const QStringList& arguments) {
    QProcess process;
    process.start(program, arguments);
    process.waitForFinished(120'000);
    return process.readAllStandardOutput();
}

/// Those that ffprobe can decode.
inline int framesIn(const QString& video) {
    return outputOf("ffprobe",
                    {"-v", "error", "-count_frames", "-show_entries", "stream=nb_read_frames", "-of", "csv=p=0", video})
        .trimmed()
        .toInt();
}

}  // namespace flumen::lab
