#pragma once
#include "cli/invocation.hpp"

namespace flumen {

void runBenchmark(const Invocation& invocation);

}  // namespace flumen
