#pragma once
#include <cstddef>

/// What is particular to the operating system.
namespace flumen {

/// Page-aligned memory, in huge pages where the system grants them. Throws std::bad_alloc.
std::byte* allocatePages(std::size_t bytes);
void freePages(void* pages);

std::size_t hostMemoryBytes();

bool standardErrorIsTerminal();

}  // namespace flumen
