#pragma once
#include <deque>
#include <future>
#include <thread>

namespace flumen {

/// Runs the job that `jobFor` gives for each item, one on each core, and has `take` take their results in order. Those
/// two are called on this thread, and so is a job that is alone.
void onEveryCore(const auto& items, const auto& jobFor, const auto& take) {
    std::deque<decltype(std::async(jobFor(*std::begin(items))))> running;
    for (const auto& item : items) {
        running.push_back(std::async(std::size(items) > 1 ? std::launch::async : std::launch::deferred, jobFor(item)));
        for (; running.size() > std::thread::hardware_concurrency(); running.pop_front()) take(running.front().get());
    }
    for (auto& job : running) take(job.get());
}

}  // namespace flumen
