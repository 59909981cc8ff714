#include <gmock/gmock.h>

#include <cstdlib>

#include "base/system.hpp"
#include "support/scratch_folder.hpp"

int main(int argc, char** argv) {
    // Two devices on one platform, and a third on another. PoCL before version 4 calls its driver "pthread".
    setenv("POCL_DEVICES", "pthread pthread", 0);
    setenv("RUSTICL_ENABLE", "llvmpipe", 0);
    setenv("OPENCL_LAYERS", FLUMEN_FAULT_LAYER, 0);
    setenv("RC_PARAMS", "seed=20270104 max_success=60", 0);
    // Tests leave the user's settings, documents and developed flows alone. The drivers keep their caches.
    const flumen::lab::ScratchFolder home;
    if (const auto cache = flumen::userCacheFolder()) {
        setenv("POCL_CACHE_DIR", (*cache / "pocl" / "kcache").c_str(), 0);
        setenv("MESA_SHADER_CACHE_DIR", cache->c_str(), 0);
    }
    setenv("HOME", home.path().c_str(), 1);
    for (const char* name : {"XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"}) unsetenv(name);
    testing::InitGoogleMock(&argc, argv);
    return RUN_ALL_TESTS();
}
