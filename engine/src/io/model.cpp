#include <raypick/io/model.hpp>

#include "io/files.hpp"
#include "io/readers.hpp"
#include "io/text.hpp"

#include <raypick/io/limits.hpp>
#include <raypick/io/scene_file.hpp>
#include <raypick/io/utf8.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace raypick::io {

#if !RAYPICK_WITH_ASSIMP
Model read_with_assimp(const std::filesystem::path&, const Stage&) {
    throw Error{"this raypick was built without Assimp, so of models it reads only OBJ"};
}

bool assimp_reads(const std::string& extension) {
    constexpr std::array common{"stl", "ply", "off", "gltf", "glb", "fbx", "dae", "3ds", "3mf", "blend"};
    return std::find(common.begin(), common.end(), extension) != common.end();
}
#endif

void check_part_count(std::size_t parts) {
    if (parts > limits::parts)
        throw Error{fmt::format("there are more parts than the limit of {}", limits::parts)};
}

bool is_model_path(const std::filesystem::path& path) {
    const std::string extension = extension_of(path);
    return extension == "obj" || (!extension.empty() && extension != "json" && assimp_reads(extension));
}

Model read_model(const std::filesystem::path& path, const LoadOptions& options) {
    const std::string name = to_utf8(path);
    const auto read = [&] {
        const Stage stage{options, "Reading " + to_utf8(path.filename())};
        stage.reach(0);
        check_plain_file(path, limits::model_file_bytes);
        if (!is_model_path(path))
            throw Error{"its extension is of no model format that raypick reads"};
        if (std::error_code code; std::filesystem::is_empty(path, code))
            throw Error{"the file is empty"};
        if (options.vet_model)
            options.vet_model(path);
        Model model = extension_of(path) == "obj" ? read_obj(path, stage) : read_with_assimp(path, stage);
        if (model.parts.empty())
            throw Error{"it holds no faces, lines or points"};
        stage.reach(1);
        return model;
    };
    Model model = at_place([&] { return to_utf8(path); }, read);
    for (std::string& warning : model.warnings)
        warning = fmt::format("{}: {}", name, warning);
    return model;
}

} // namespace raypick::io
