#pragma once
#include <atomic>
#include <future>
#include "base/progress.hpp"
#include "shell/viewport.hpp"

namespace flumen {

/// Reads files on another thread, with a bar and a button to cancel once that takes a while. A new job cancels the
/// last.
class Loader : public QObject {
public:
    /// What to do with the result, on the window's thread.
    using Sequel = std::function<void()>;

    Loader(Session& session, Viewport& viewport);
    ~Loader() override { m_job.state->isCancelled = true; }

    /// The session is told of any refusal. A sequel that `isForTheScene` waits for one that is opening.
    void start(const QString& name, std::function<Sequel(const Progress&)> read, bool isForTheScene = false);
    /// Returns whether there was a job.
    bool cancel();

private:
    struct State {
        std::atomic<double> done = 0;
        std::atomic<bool> isCancelled = false;
    };
    struct Job {
        QString name;
        std::shared_ptr<State> state = std::make_shared<State>();
        std::future<Sequel> result;
        bool isForTheScene = false;
        bool isShown = false;
    };

    void follow();
    Job takeJob();

    Session& m_session;
    Viewport& m_viewport;
    Job m_job;
    std::vector<std::future<Sequel>> m_cancelled;  ///< a library may take a while to notice
    QTimer m_timer;
};

}  // namespace flumen
