#pragma once

namespace flumen {

/// Keeps the screen from blanking for as long as it lives, by the Idle Inhibition Service of freedesktop.org.
class ScreenKeeper {
public:
    ScreenKeeper();
    ScreenKeeper(const ScreenKeeper&) = delete;
    ScreenKeeper& operator=(const ScreenKeeper&) = delete;
    ~ScreenKeeper();
};

}  // namespace flumen
