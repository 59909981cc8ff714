#pragma once
#include <fmt/core.h>

#include <stdexcept>
#include <utility>

namespace flumen {

/// A failure to show to the user. Its message names the cause and the fix.
class Error : public std::runtime_error {
public:
    template <class... Args>
    explicit Error(fmt::format_string<Args...> format, Args&&... args)
        : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

/// The scene or the options are at fault, and nothing has been changed.
class InputError : public Error {
public:
    using Error::Error;
};

}  // namespace flumen
