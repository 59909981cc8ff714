#pragma once
#include "cli/invocation.hpp"

namespace flumen {

void listDevices(const Invocation& invocation);
void listLessons(const Invocation& invocation);
void runScene(const Invocation& invocation);
void validate(const Invocation& invocation);

}  // namespace flumen
