#pragma once
#include <functional>
#include <string>

#include "base/errors.hpp"

namespace flumen::lab {

/// The message of the InputError that `work` throws.
inline std::string refusalOf(const std::function<void()>& work) {
    try {
        work();
    } catch (const InputError& error) {
        return error.what();
    }
    return "accepted";
}

}  // namespace flumen::lab
