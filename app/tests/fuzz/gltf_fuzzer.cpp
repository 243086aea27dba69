#include "model_fuzzing.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    raypick::test::load_pose_and_hit("a.gltf", data, size);
    return 0;
}
