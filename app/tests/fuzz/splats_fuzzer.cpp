#include "model_fuzzing.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    // A .splat file has no mark of its own. The glTF fuzzer has the seeds for splats in glTF.
    const std::string_view bytes{reinterpret_cast<const char*>(data), size};
    const bool is_spz = bytes.starts_with("NGSP") || bytes.starts_with("\x1F\x8B");
    raypick::test::load_pose_and_hit(bytes.starts_with("ply") ? "a.ply" : (is_spz ? "a.spz" : "a.splat"),
                                     data, size);
    return 0;
}
