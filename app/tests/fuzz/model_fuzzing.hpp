/// Any bytes are refused with an `Error`, or are a model that can be posed and hit.
#pragma once

#include <raypick/io.hpp>
#include <raypick/picking/cast.hpp>

#include "io/scratch_folder.hpp"

#include <cstdint>

namespace raypick::test {

/// The name's extension chooses the reader.
inline void load_pose_and_hit(std::string_view name, const std::uint8_t* data, std::size_t size) {
    static const ScratchFolder folder;
    const std::filesystem::path path = folder.write(name, {reinterpret_cast<const char*>(data), size});
    // glTF 1.0 goes to Assimp, which is known not to be hardened.
    if (io::needs_assimp(path))
        return;
    try {
        io::LoadedScene loaded = io::load_scene(path, {.appearances = io::Appearances::read});
        static_cast<void>(cast(loaded.scene, Ray{{0.6, 0.3, 5}, {0, 0, -1}}));
        io::play(loaded, {.time = 0.4});
        static_cast<void>(cast(loaded.scene, Ray{{0.6, 0.3, 5}, {0, 0, -1}}));
    } catch (const Error&) {
        return;
    }
}

} // namespace raypick::test
