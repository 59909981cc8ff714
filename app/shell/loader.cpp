#include "shell/loader.hpp"

namespace flumen {
namespace {

bool isReady(const std::future<Loader::Sequel>& result, WallTime patience = {}) {
    return result.wait_for(patience) == std::future_status::ready;
}

}  // namespace

Loader::Loader(Session& session, Viewport& viewport) : m_session(session), m_viewport(viewport) {
    m_timer.setInterval(50);
    connect(&m_timer, &QTimer::timeout, this, &Loader::follow);
}

void Loader::start(const QString& name, std::function<Sequel(const Progress&)> read, bool isForTheScene) {
    cancel();
    std::erase_if(m_cancelled, [](const auto& result) { return isReady(result); });
    const Progress progress([state = m_job.state](double done) {
        if (state->isCancelled) throw Error("It was cancelled.");
        state->done = done;
    });
    m_job.name = name;
    m_job.isForTheScene = isForTheScene;
    m_job.result = std::async(std::launch::async, std::move(read), progress);
    m_timer.start();
    if (isReady(m_job.result, WallTime(0.01))) follow();
}

Loader::Job Loader::takeJob() {
    m_timer.stop();
    if (m_job.isShown) m_viewport.showMessage({});
    return std::exchange(m_job, {});
}

bool Loader::cancel() {
    if (!m_job.result.valid()) return false;
    m_job.state->isCancelled = true;
    m_cancelled.push_back(takeJob().result);
    return true;
}

void Loader::follow() {
    const bool isRead = isReady(m_job.result);
    if (!isRead || (m_job.isForTheScene && m_session.snapshot().isBuilding)) {
        m_job.isShown = true;
        return m_viewport.showMessage(
            {.text = (isRead ? tr("%1 waits for the kernels") : tr("Reading %1")).arg(m_job.name).toStdString(),
             .answers = {{"Cancel", [this] { cancel(); }}},
             .done = isRead ? 1 : m_job.state->done.load()});
    }
    Job job = takeJob();
    try {
        job.result.get()();
    } catch (const Error& refusal) {
        emit m_session.noticed(refusal.what());
    } catch (const std::exception& error) {
        emit m_session.noticed(tr("%1 was not opened: %2.").arg(job.name, describe(error).c_str()));
    }
}

}  // namespace flumen
