#pragma once
#include "cli/invocation.hpp"

namespace flumen {

/// Shows the window until it is closed. If the command line scripts it, a flow that failed is thrown as an Error.
void showWindow(const Invocation& invocation);

}  // namespace flumen
