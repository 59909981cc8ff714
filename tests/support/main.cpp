#include <gmock/gmock.h>

#include <cstdlib>

int main(int argc, char** argv) {
    // Two devices on one platform, and a third on another. PoCL before version 4 calls its driver "pthread".
    setenv("POCL_DEVICES", "pthread pthread", 0);
    setenv("RUSTICL_ENABLE", "llvmpipe", 0);
    setenv("OPENCL_LAYERS", FLUMEN_FAULT_LAYER, 0);
    setenv("RC_PARAMS", "seed=20270104 max_success=60", 0);
    testing::InitGoogleMock(&argc, argv);
    return RUN_ALL_TESTS();
}
