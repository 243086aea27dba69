#include "cli/input.hpp"

#include "cli/commands.hpp"
#include "cli/reader_guard.hpp"
#include "cli/values.hpp"
#include "report/read_timeout.hpp"
#include "report/text.hpp"

#include <raypick/io/utf8.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <iostream>
#include <map>
#include <thread>

namespace raypick::cli {
namespace {

std::string error_line(std::string_view text) {
    return fmt::format("raypick: {}\n", report::printable(text));
}

std::optional<double> given_timeout(const Arguments& arguments) {
    constexpr double longest = 1e6;
    if (!arguments.read_timeout)
        return std::nullopt;
    const double seconds = numbers_from(*arguments.read_timeout).front();
    if (seconds <= 0)
        throw bad_value(*arguments.read_timeout, "it must be more than 0");
    return std::min(seconds, longest);
}

bool tests_alpha(const Arguments& arguments) {
    const Command command = arguments.command;
    return (command == run_cast || command == run_pick || command == run_select) && !arguments.sweep &&
           !arguments.ignore_alpha;
}

/// For many rays, skinning every vertex once costs less than posing the tree along each ray.
void bake_poses(io::LoadedScene& loaded) {
    // Baking copies the vertices and the tree, so a crowd's members, and parts of one buffer, go on sharing.
    constexpr int most_copies = 4;
    std::map<const Vec3f*, int> copies;
    for (const ObjectId id : loaded.ids)
        for (std::uint32_t part = 0; part < loaded.scene.object(id).parts.size(); ++part) {
            const auto* mesh = std::get_if<Mesh>(&loaded.scene.object(id).parts[part].shape);
            if (mesh != nullptr && mesh->pose() != nullptr &&
                ++copies[mesh->positions().data()] <= most_copies)
                loaded.scene.set_part_shape(id, part, mesh->baked());
        }
}

} // namespace

void print_error(std::string_view text) {
    std::fputs(error_line(text).c_str(), stderr);
}

void warn(const io::Warnings& warnings) {
    for (const std::string& warning : warnings)
        print_error("warning: " + warning);
}

io::LoadedScene open_scene(const Arguments& arguments, Tree tree) {
    const std::optional<double> timeout = given_timeout(arguments);
    io::Playback playback;
    if (arguments.animation)
        playback.animation = arguments.animation->text;
    if (arguments.time)
        playback.time = numbers_from(*arguments.time).front();
    std::optional<ReaderGuard> guard;
    io::LoadOptions options;
    options.build = {tree, std::max(1U, std::thread::hardware_concurrency())};
    options.vet_model = [&](const std::filesystem::path& model) {
        const std::string name = io::to_utf8(model);
        const std::chrono::duration<double> limit{
            timeout.value_or(static_cast<double>(report::read_timeout(model).count()))};
        guard.emplace(
            error_line(name + ": its reader crashed; the file is probably damaged"), limit,
            error_line(fmt::format("{}: its reader did not finish within the limit of {} s; the file "
                                   "is probably damaged, or else raise --read-timeout",
                                   name, limit.count())));
    };
    options.allow_undecoded_cut_out = [&](const std::string& cause) {
        if (tests_alpha(arguments))
            throw Error{cause + "; give --ignore-alpha to treat the model as solid"};
    };
    options.progress = [&](const io::Progress& progress) {
        if (!progress.step.starts_with("Reading"))
            guard.reset();
    };
    io::LoadedScene loaded = io::load_scene(io::from_utf8(arguments.scene), options);
    warn(loaded.warnings);
    io::play(loaded, playback);
    if (arguments.rays)
        bake_poses(loaded);
    return loaded;
}

std::vector<ObjectId> objects_named(const io::LoadedScene& loaded, const Value& name) {
    constexpr std::size_t max_listed = 8;
    const std::vector<io::DocumentObject>& objects = loaded.document.objects;
    std::vector<ObjectId> found;
    std::string names;
    for (std::size_t i = 0; i < objects.size(); ++i) {
        if (objects[i].name == name.text)
            found.push_back(loaded.ids[i]);
        if (i < max_listed)
            names += fmt::format("{}\"{}\"", i == 0 ? "; it has " : ", ", objects[i].name);
    }
    if (found.empty())
        throw bad_value(name, "the scene has no such object" + names +
                                  (objects.size() > max_listed ? " and more" : ""));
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
