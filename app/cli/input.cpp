#include "cli/input.hpp"

#include "cli/crash_message.hpp"
#include "report/text.hpp"

#include <raypick/io/utf8.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <iostream>
#include <thread>

namespace raypick::cli {
namespace {

std::string complaint(std::string_view text) {
    return fmt::format("raypick: {}\n", report::printable(text));
}

} // namespace

void complain(std::string_view text) {
    std::fputs(complaint(text).c_str(), stderr);
}

void warn(const io::Warnings& warnings) {
    for (const std::string& warning : warnings)
        complain("warning: " + warning);
}

io::LoadedScene open_scene(const std::string& path, Tree tree) {
    std::optional<CrashMessage> crash_message;
    io::LoadOptions options;
    options.build = {tree, std::max(1U, std::thread::hardware_concurrency())};
    options.vet_model = [&](const std::filesystem::path& model) {
        crash_message.emplace(
            complaint(io::to_utf8(model) + ": its reader crashed; the file is probably damaged"));
    };
    options.progress = [&](const io::Progress& progress) {
        if (!progress.step.starts_with("Reading"))
            crash_message.reset();
    };
    io::LoadedScene loaded = io::load_scene(io::from_utf8(path), options);
    warn(loaded.warnings);
    return loaded;
}

std::vector<ObjectId> objects_named(const io::LoadedScene& loaded, const std::string& name) {
    constexpr std::size_t most_listed = 8;
    const std::vector<io::DocumentObject>& objects = loaded.document.objects;
    std::vector<ObjectId> found;
    std::string names;
    for (std::size_t i = 0; i < objects.size(); ++i) {
        if (objects[i].name == name)
            found.push_back(loaded.ids[i]);
        if (i < most_listed)
            names += fmt::format("{}\"{}\"", i == 0 ? "; it has " : ", ", objects[i].name);
    }
    if (found.empty())
        throw Error{fmt::format("--object {}: the scene has no such object{}{}", name, names,
                                objects.size() > most_listed ? " and more" : "")};
    return found;
}

TextInput::TextInput(const std::string& path) : name_{path == "-" ? "standard input" : path} {
    if (path == "-")
        return;
    if (std::error_code code; std::filesystem::is_directory(io::from_utf8(path), code))
        throw Error{path + ": it is a folder, not a file"};
    file_.open(io::from_utf8(path), std::ios::binary);
    if (!file_)
        throw Error{fmt::format("{}: cannot open it: {}", path, std::generic_category().message(errno))};
}

std::istream& TextInput::stream() {
    return file_.is_open() ? file_ : std::cin;
}

} // namespace raypick::cli
