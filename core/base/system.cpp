#include "base/system.hpp"

#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <new>

namespace flumen {

std::byte* allocatePages(std::size_t bytes) {
    constexpr std::size_t page = 4 << 10;
    constexpr std::size_t hugePage = 2 << 20;
    void* pages = nullptr;
    if (posix_memalign(&pages, bytes < hugePage ? page : hugePage, bytes) != 0) throw std::bad_alloc();
    madvise(pages, bytes, MADV_HUGEPAGE);
    return static_cast<std::byte*>(pages);
}

void freePages(void* pages) { std::free(pages); }

std::size_t hostMemoryBytes() { return sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE); }

std::optional<std::filesystem::path> userCacheFolder() {
    // As the XDG Base Directory Specification has it.
    if (const char* given = std::getenv("XDG_CACHE_HOME"); given != nullptr && *given == '/') return given;
    const char* home = std::getenv("HOME");
    return home != nullptr ? std::optional(std::filesystem::path(home) / ".cache") : std::nullopt;
}

void yieldToTheWindow() {
    // On Linux each thread has a nice value of its own.
    setpriority(PRIO_PROCESS, gettid(), getpriority(PRIO_PROCESS, gettid()) + 8);
}

bool standardErrorIsTerminal() { return isatty(STDERR_FILENO) == 1; }

namespace {

std::atomic<std::time_t> firstAskedToStop = 0;

void noteRequestToStop(int signal) {
    std::time_t first = 0;
    const std::time_t now = std::time(nullptr);
    if (firstAskedToStop.compare_exchange_strong(first, now) || now <= first + 1) return;
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

}  // namespace

void catchRequestsToStop() {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        // Under nohup, a closed terminal stays harmless.
        if (std::signal(signal, noteRequestToStop) == SIG_IGN && signal == SIGHUP) std::signal(signal, SIG_IGN);
    }
}

bool isAskedToStop() { return firstAskedToStop != 0; }

void leaveProcessGroup() { setpgid(0, 0); }

void surviveFileSizeLimit() { std::signal(SIGXFSZ, SIG_IGN); }

}  // namespace flumen
