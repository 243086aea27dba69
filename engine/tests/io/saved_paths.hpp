/// Opens a model through a scene file that names its parts, and saves that again.
#pragma once

#include "io/io_checks.hpp"

#include <nlohmann/json.hpp>

namespace raypick::test {

/// `members` are more members of the model's object.
inline std::filesystem::path write_scene_of(const ScratchFolder& folder, const std::string& name,
                                            std::string_view bytes, const std::string& members) {
    folder.write(name, bytes);
    return folder.write("s.json",
                        R"({"objects": [{"type": "model", "file": ")" + name + "\", " + members + "}]}");
}

inline io::LoadedScene load_with(const std::string& name, std::string_view bytes,
                                 const std::string& members) {
    const ScratchFolder folder;
    return io::load_scene(write_scene_of(folder, name, bytes, members));
}

/// A part's number, and the nodes of its path.
using SavedPath = std::pair<int, std::vector<std::string>>;

/// Returns what an entry of "moved_parts" becomes when its scene is opened and saved.
inline SavedPath renewed(const std::string& name, std::string_view bytes, const SavedPath& saved) {
    nlohmann::json entry{{"part", saved.first}, {"path", saved.second}, {"translation", {0, 0, 5}}};
    entry["path"].push_back(0);
    const ScratchFolder folder;
    const auto file = write_scene_of(folder, name, bytes, "\"moved_parts\": [" + entry.dump() + "]");
    const io::LoadedScene loaded = io::load_scene(file);
    EXPECT_EQ(loaded.warnings, io::Warnings{});
    io::write_document(loaded.document, file);
    entry = nlohmann::json::parse(bytes_of(file))["objects"][0]["moved_parts"][0];
    entry["path"].erase(entry["path"].size() - 1);
    return {entry["part"].get<int>(), entry["path"].get<std::vector<std::string>>()};
}

} // namespace raypick::test
