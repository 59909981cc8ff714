#pragma once
#include <cstddef>
#include <filesystem>
#include <optional>

/// What is particular to the operating system.
namespace flumen {

/// Page-aligned memory, in huge pages where the system grants them. Throws std::bad_alloc.
std::byte* allocatePages(std::size_t bytes);
void freePages(void* pages);

std::size_t hostMemoryBytes();

/// Where this user's programs keep what they can compute again. It may not exist yet.
std::optional<std::filesystem::path> userCacheFolder();

/// Makes this thread, and those that it starts, give way to the window's when the cores are full.
void yieldToTheWindow();

bool standardErrorIsTerminal();

/// From now on Ctrl-C, a request to terminate and a closed terminal only make isAskedToStop() true. One that comes more
/// than a second after the first ends the program.
void catchRequestsToStop();
bool isAskedToStop();
/// For a child process, before it starts its program: the terminal's Ctrl-C will not reach it.
void leaveProcessGroup();
/// Makes a write past the user's limit on file sizes fail like one to a full disk, and not end the program.
void surviveFileSizeLimit();

}  // namespace flumen
