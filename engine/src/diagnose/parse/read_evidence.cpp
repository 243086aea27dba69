#include <raypick/explain/diagnose.hpp>

#include "diagnose/parse/log_blocks.hpp"
#include "diagnose/parse/pasted_viewport.hpp"
#include "geometry/math.hpp"

#include <raypick/error.hpp>

#include <algorithm>

namespace raypick {
namespace {

using detail::at_line;
using detail::Log;
using detail::LogBlock;
using detail::LogEntry;

Vec3 vector_at(const LogEntry& entry, std::size_t first = 0) {
    return {entry.numbers[first], entry.numbers[first + 1], entry.numbers[first + 2]};
}

Transform matrix_of(const LogEntry& entry) {
    std::array<double, 16> numbers{};
    std::copy_n(entry.numbers.begin(), 16, numbers.begin());
    return Transform::from_array(numbers);
}

Sample sample_from(const LogBlock& block) {
    const std::vector<double>& cursor = block.entries.at("cursor")->numbers;
    Sample sample{{cursor[0], cursor[1]}, vector_at(*block.entries.at("direction"))};
    if (const LogEntry* origin = block.find("origin"))
        sample.origin = vector_at(*origin);
    if (const LogEntry* hit = block.find("hit"))
        sample.hit = vector_at(*hit);
    return sample;
}

CameraMatrices camera_from(const LogBlock& block) {
    CameraMatrices camera{
        matrix_of(*block.entries.at("view")), matrix_of(*block.entries.at("projection")), {}};
    if (const LogEntry* clip = block.find("clip"); clip != nullptr && clip->word != "opengl")
        camera.convention.clip = clip->word == "vulkan" ? Clip::vulkan : Clip::direct3d;
    if (const LogEntry* depth = block.find("depth"); depth != nullptr && depth->word == "reversed")
        camera.convention.depth = Depth::reversed;
    return camera;
}

/// The entry of a key that holds for the whole log, or null.
const LogEntry* common_entry(const Log& log, std::string_view key) {
    const LogEntry* first = nullptr;
    for (const LogEntry& entry : log.entries) {
        if (entry.key != key)
            continue;
        if (!entry.problem.empty())
            throw Error{entry.problem};
        first = first == nullptr ? &entry : first;
        if (!says_the_same(*first, entry))
            throw Error{at_line(entry.line, detail::quoted_key(key) + " differs from line " +
                                                std::to_string(first->line) +
                                                "; it must be the same for every sample")};
    }
    return first;
}

std::optional<Target> target_from(const Log& log) {
    const LogEntry* sphere = common_entry(log, "sphere");
    const LogEntry* plane = common_entry(log, "plane");
    if (sphere == nullptr && plane == nullptr)
        return std::nullopt;
    if (sphere != nullptr && plane != nullptr)
        throw Error{at_line(std::max(sphere->line, plane->line), "give a sphere or a plane, not both")};
    const LogEntry* model = common_entry(log, "model");
    const Transform transform = model != nullptr ? matrix_of(*model) : Transform{};
    if (sphere != nullptr)
        return Target{Sphere{vector_at(*sphere), sphere->numbers[3]}, transform};
    return Target{Plane{vector_at(*plane), vector_at(*plane, 3)}, transform};
}

bool has_key(const Log& log, std::string_view key) {
    return std::ranges::count(log.entries, key, &LogEntry::key) != 0;
}

/// Names the likeliest cause, for a log that has no whole block.
std::string why_unusable(const Log& log, std::span<const LogBlock> blocks) {
    if (log.source_line != 0 && blocks.empty())
        return at_line(log.source_line,
                       "this is the snippet itself; call it in your program, and give what it prints");
    for (const LogEntry& entry : log.entries)
        if (!entry.problem.empty())
            return entry.problem;
    if (!log.misspelt.empty())
        return log.misspelt.front();
    if (log.entries.empty())
        return R"(there is no block here: the snippet prints lines such as "raypick: view" and "raypick: cursor")";
    for (const std::string_view key : detail::required_camera_keys)
        if (!has_key(log, key))
            return "the block has no " + detail::quoted_key(key) + " line";
    return blocks.empty() ? R"(the block has no "cursor" line)" : blocks.back().problem;
}

/// A program that prints every frame repeats itself while the cursor rests.
bool is_repeat(const LogBlock& a, const LogBlock& b) {
    return std::ranges::all_of(
               std::array{"cursor", "direction"},
               [&](const char* key) { return a.entries.at(key)->numbers == b.entries.at(key)->numbers; }) &&
           have_same_camera(a, b);
}

std::string were_left_out(std::size_t count, const std::string& kind) {
    return (count == 1 ? "One " + kind + " sample was"
                       : std::to_string(count) + " " + kind + " samples were") +
           " left out";
}

/// The latest whole blocks. Says in `notes` what is left out.
std::vector<LogBlock> usable_blocks(const Log& log, std::vector<std::string>& notes) {
    std::vector<LogBlock> blocks = blocks_of(log.entries);
    const auto is_broken = [](const LogBlock& block) { return !block.problem.empty(); };
    const auto broken = static_cast<std::size_t>(std::ranges::count_if(blocks, is_broken));
    if (broken == blocks.size() ||
        !std::ranges::all_of(detail::required_camera_keys,
                             [&](std::string_view key) { return has_key(log, key); }))
        throw Error{why_unusable(log, blocks)};
    if (!log.misspelt.empty())
        notes.push_back("A line was left out (" + log.misspelt.front() + ").");
    if (broken > 0)
        notes.push_back(were_left_out(broken, "incomplete") + " (" +
                        std::ranges::find_if(blocks, is_broken)->problem + ").");
    std::erase_if(blocks, is_broken);
    blocks.erase(std::unique(blocks.begin(), blocks.end(), is_repeat), blocks.end());
    if (blocks.size() > max_samples) {
        notes.push_back(were_left_out(blocks.size() - max_samples, "earlier") + ", since only the latest " +
                        std::to_string(max_samples) + " are checked.");
        blocks.erase(blocks.begin(), blocks.end() - std::ptrdiff_t{max_samples});
    }
    return blocks;
}

} // namespace

Evidence read_evidence(std::string_view text) {
    if (text.size() > max_evidence_bytes)
        throw Error{"the text is longer than the limit of " + std::to_string(max_evidence_bytes) + " bytes"};
    const Log log = detail::read_log(text);
    Evidence evidence;
    const std::vector<LogBlock> blocks = usable_blocks(log, evidence.notes);
    const auto [viewports, viewport_note] = detail::viewports_of(blocks);
    if (!viewport_note.empty())
        evidence.notes.push_back(viewport_note);
    evidence.camera = camera_from(blocks.back());
    evidence.viewport = viewports.back();
    for (std::size_t place = 0; place < blocks.size(); ++place) {
        Sample& sample = evidence.samples.emplace_back(sample_from(blocks[place]));
        if (!have_same_camera(blocks[place], blocks.back()))
            sample.own_view = SampleView{camera_from(blocks[place]), viewports[place]};
    }
    if (const LogEntry* vectors = common_entry(log, "vectors"); vectors != nullptr && vectors->word == "rows")
        evidence.vectors = Vectors::rows;
    if (const LogEntry* engine = common_entry(log, "engine"))
        evidence.engine = game_engine_named(engine->word);
    evidence.target = target_from(log);
    return evidence;
}

} // namespace raypick
