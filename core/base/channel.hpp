#pragma once
#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>

namespace flumen {

/// A queue between threads.
template <class Item>
class Channel {
public:
    void put(Item item) {
        {
            const std::scoped_lock lock(m_mutex);
            m_items.push_back(std::move(item));
        }
        m_changed.notify_one();
    }

    /// Waits for an item. There is none once the channel is closed and empty.
    std::optional<Item> take() {
        std::unique_lock lock(m_mutex);
        m_awaited = true;
        m_changed.wait(lock, [&] { return m_closed || !m_items.empty(); });
        m_awaited = false;
        if (m_items.empty()) return std::nullopt;
        Item item = std::move(m_items.front());
        m_items.pop_front();
        return item;
    }

    void close() {
        const std::scoped_lock lock(m_mutex);
        m_closed = true;
        m_changed.notify_all();
    }

    /// Whether a thread is waiting in take() with nothing to take.
    [[nodiscard]] bool isStarved() const {
        const std::scoped_lock lock(m_mutex);
        return m_awaited && m_items.empty();
    }

private:
    mutable std::mutex m_mutex;
    std::condition_variable m_changed;
    std::deque<Item> m_items;
    bool m_closed = false;
    bool m_awaited = false;
};

}  // namespace flumen
