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

}  // namespace flumen
