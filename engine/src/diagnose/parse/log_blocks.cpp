#include "diagnose/parse/log_blocks.hpp"

#include <raypick/error.hpp>

#include <algorithm>

namespace raypick::detail {
namespace {

constexpr std::array<std::string_view, 8> camera_keys{
    "view", "projection", "viewport", "clip", "depth", "scale", "window_size", "framebuffer_size"};

bool is_of_sample(const LogEntry& entry) {
    return entry.key == "cursor" || entry.key == "origin" || entry.key == "direction" || entry.key == "hit";
}

/// Each snippet prints the camera, the cursor and the ray, and parts its blocks with an engine or a clip.
bool is_in_snippet_order(std::span<const LogEntry> entries) {
    const auto seam = std::ranges::adjacent_find(entries, [](const LogEntry& a, const LogEntry& b) {
        return a.key == "direction" && (b.key == "engine" || b.key == "clip");
    });
    return std::ranges::find(seam, entries.end(), "cursor", &LogEntry::key) != entries.end();
}

/// A ray before the first cursor is either the end of a block whose start was not pasted, or the habit of a
/// program that prints the cursor last.
bool does_cursor_lead(std::span<const LogEntry> entries) {
    const auto first = std::ranges::find_if(entries, is_of_sample);
    const auto cursor = std::ranges::find(entries, "cursor", &LogEntry::key);
    if (first == cursor || is_in_snippet_order(entries))
        return true;
    const auto view = std::ranges::find(entries, "view", &LogEntry::key);
    return first < view && view < cursor &&
           std::ranges::count(entries, first->key, &LogEntry::key) >
               std::ranges::count(entries, "cursor", &LogEntry::key);
}

std::size_t first_line_of(const LogBlock& block) {
    return std::ranges::min_element(block.entries, {}, [](const auto& pair) { return pair.second->line; })
        ->second->line;
}

/// Blocks that hold only their samples so far.
std::vector<LogBlock> split_samples(std::span<const LogEntry> entries) {
    const bool cursor_leads = does_cursor_lead(entries);
    std::vector<LogBlock> blocks;
    for (const LogEntry& entry : entries) {
        if (!is_of_sample(entry))
            continue;
        if (blocks.empty() || blocks.back().entries.contains(entry.key) ||
            (cursor_leads && entry.key == "cursor"))
            blocks.emplace_back();
        blocks.back().entries.emplace(entry.key, &entry);
    }
    for (LogBlock& block : blocks)
        for (const std::string_view key : {"direction", "cursor"})
            if (!block.entries.contains(key))
                block.problem =
                    at_line(first_line_of(block), "this sample has no " + quoted_key(key) + " line");
    return blocks;
}

std::size_t sample_end(const LogBlock* block) {
    return std::max(block->entries.at("cursor")->line, block->entries.at("direction")->line);
}

/// Gives each block the last of `lines`, which have one key, that was printed before its sample's end.
void hand_out(std::span<const LogEntry* const> lines, std::span<LogBlock* const> blocks,
              std::size_t may_follow_from) {
    const LogEntry& first = *lines.front();
    const bool follows = first.line > std::max(may_follow_from, sample_end(blocks.front())) &&
                         lines.back()->line > sample_end(blocks.back());
    for (const LogEntry* other : lines.subspan(1))
        if (follows && !says_the_same(first, *other))
            throw Error{at_line(other->line, quoted_key(first.key) + " differs from line " +
                                                 std::to_string(first.line) +
                                                 "; print the camera before the sample that it goes with")};
    const bool is_required = std::ranges::count(required_camera_keys, first.key) != 0;
    for (LogBlock* block : blocks) {
        const auto next = std::ranges::upper_bound(lines, sample_end(block), {}, &LogEntry::line);
        block->entries.emplace(first.key, next == lines.begin() ? &first : *(next - 1));
        if (next == lines.begin() && is_required && !follows && block->problem.empty())
            block->problem =
                at_line(sample_end(block), "this sample has no " + quoted_key(first.key) + " before it");
    }
}

} // namespace

const LogEntry* LogBlock::find(std::string_view key) const {
    const auto found = entries.find(key);
    return found == entries.end() ? nullptr : found->second;
}

std::vector<LogBlock> blocks_of(std::span<const LogEntry> entries) {
    std::vector<LogBlock> blocks = split_samples(entries);
    std::vector<LogBlock*> with_ray;
    for (LogBlock& block : blocks)
        if (block.problem.empty())
            with_ray.push_back(&block);
    // A snippet prints the camera first, so there only a line that is added after the last block may follow.
    const std::size_t may_follow_from = is_in_snippet_order(entries) ? first_line_of(blocks.back()) : 0;
    for (const std::string_view key : camera_keys) {
        std::vector<const LogEntry*> lines;
        for (const LogEntry& entry : entries)
            if (entry.key == key)
                lines.push_back(&entry);
        if (!lines.empty() && !with_ray.empty())
            hand_out(lines, with_ray, may_follow_from);
    }
    for (LogBlock& block : blocks)
        for (const auto& [key, entry] : block.entries)
            if (!entry->problem.empty())
                block.problem = entry->problem;
    return blocks;
}

bool have_same_camera(const LogBlock& a, const LogBlock& b) {
    return std::ranges::all_of(camera_keys, [&](std::string_view key) {
        return a.find(key) == b.find(key) || says_the_same(*a.entries.at(key), *b.entries.at(key));
    });
}

} // namespace raypick::detail
