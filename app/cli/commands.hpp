#pragma once
#include "cli/invocation.hpp"

namespace flumen {

void listDevices(const Invocation& invocation);
void listLessons(const Invocation& invocation);
void inspect(const Invocation& invocation);
/// It has said why, if that is not exitDone.
ExitStatus runScene(const Invocation& invocation);
void validate(const Invocation& invocation);

}  // namespace flumen
