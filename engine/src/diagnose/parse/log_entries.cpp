#include "diagnose/parse/log_entries.hpp"

#include "diagnose/parse/pasted_numbers.hpp"
#include "geometry/math.hpp"
#include "text/wording.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <optional>
#include <set>

namespace raypick::detail {
namespace {

/// What the snippets put before each key, so that their lines can be found in a log.
constexpr std::string_view block_marker = "raypick:";

struct BlockKey {
    std::string_view name;
    /// How many numbers follow it. With none, one of `choices` does.
    std::size_t count = 0;
    std::array<std::string_view, 4> choices{};
};

constexpr std::size_t matrix_count = 16;

constexpr std::array<BlockKey, 17> block_keys{{
    {"view", matrix_count},
    {"projection", matrix_count},
    {"model", matrix_count},
    {"viewport", 4},
    {"window_size", 2},
    {"framebuffer_size", 2},
    {"scale", 1},
    {"cursor", 2},
    {"origin", 3},
    {"direction", 3},
    {"hit", 3},
    {"sphere", 4},
    {"plane", 6},
    {"clip", 0, {"opengl", "direct3d", "vulkan"}},
    {"depth", 0, {"standard", "reversed"}},
    {"vectors", 0, {"columns", "rows"}},
    {"engine", 0, {"three", "unity", "godot", "raylib"}},
}};

/// How far a line can be trusted to be meant as an entry.
enum class Marking {
    unmarked_log, ///< no line has the marker
    marked,
    added, ///< it has no marker, and other lines do
};

/// A line that starts with a key.
struct KeyedLine {
    const BlockKey* key;
    Marking marking;
    std::size_t line;
    std::string_view words;
    std::vector<double> numbers;
};

/// Lower-case ASCII with line feeds. Dropping zero bytes reads the UTF-16 that PowerShell redirects to; the
/// dashes that editors put for a minus sign stay one.
std::string plain_text(std::string_view text) {
    std::string plain;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char character = text[at];
        if (const std::string_view next = text.substr(at, 3);
            next == "\xE2\x88\x92" || next == "\xE2\x80\x93") {
            plain += '-';
            at += 2;
        } else if (character == '\r' || character == '\n') {
            const std::size_t before = text.substr(0, at).find_last_not_of('\0');
            if (character == '\r' || before == std::string_view::npos || text[before] != '\r')
                plain += '\n';
        } else if (character >= 'A' && character <= 'Z') {
            plain += static_cast<char>(character - 'A' + 'a');
        } else if (character != '\0') {
            plain += character > ' ' && character < '\x7F' ? character : ' ';
        }
    }
    return plain;
}

/// Takes the first word off `text`.
std::string_view take_word(std::string_view& text) {
    const auto start = std::ranges::find_if(text, is_word_character);
    const auto end = std::find_if_not(start, text.end(), is_word_character);
    const std::string_view word{start, end};
    text = {end, text.end()};
    return word;
}

/// In a snippet's source, the marker is followed by the end of its string or by a placeholder.
bool is_snippet_source(std::string_view after_marker) {
    return std::ranges::any_of(std::array{" \" ", " %s", " ${", " clip \" "},
                               [&](const char* start) { return after_marker.starts_with(start); });
}

/// Puts in `log` what there is to say of a marked line that has no key.
std::optional<KeyedLine> keyed_line(std::string_view line, std::size_t number, Marking marking, Log& log) {
    if (const std::size_t at = line.find(block_marker); at != std::string_view::npos) {
        line.remove_prefix(at + block_marker.size());
        marking = Marking::marked;
        if (is_snippet_source(line)) {
            log.source_line = log.source_line == 0 ? number : log.source_line;
            return std::nullopt;
        }
    }
    const std::string_view word = take_word(line);
    if (const auto key = std::ranges::find(block_keys, word, &BlockKey::name); key != block_keys.end())
        return KeyedLine{&*key, marking, number, line, numbers_in(line)};
    if (marking == Marking::marked && !numbers_in(line).empty())
        log.misspelt.push_back(
            at_line(number, quoted_key(word.substr(0, 40)) + " is not a key of the block"));
    return std::nullopt;
}

std::string problem_with_word(const BlockKey& key, std::string_view word) {
    std::vector<std::string> names{key.choices.begin(), std::ranges::find(key.choices, std::string_view{})};
    return std::ranges::count(names, word) != 0 ? "" : " must be one of " + joined(names, ", ");
}

std::string problem_with_numbers(const KeyedLine& line) {
    const auto [name, wanted, choices] = *line.key;
    if (const std::size_t count = line.numbers.size(); count != wanted) {
        const bool has_commas = count > wanted && line.words.find('.') == std::string_view::npos &&
                                line.words.find(',') != std::string_view::npos;
        return " takes " + std::to_string(wanted) + (wanted == 1 ? " number" : " numbers") + ", but has " +
               std::to_string(count) + (has_commas ? "; write decimals with a point, not a comma" : "") +
               (name == "cursor" && count == 0 ? "; a touch event has them in changedTouches[0]" : "");
    }
    const bool is_their_result = name == "origin" || name == "direction" || name == "hit";
    return is_their_result || std::ranges::all_of(line.numbers, [](double n) { return is_finite(n); })
               ? ""
               : " has a number that is not finite";
}

LogEntry entry_of(const KeyedLine& line) {
    LogEntry entry{line.key->name, line.line};
    if (line.key->count == 0) {
        std::string_view words = line.words;
        entry.word = take_word(words);
        entry.problem = problem_with_word(*line.key, entry.word);
    } else {
        entry.numbers = line.numbers;
        entry.problem = problem_with_numbers(line);
    }
    if (!entry.problem.empty())
        entry.problem = at_line(entry.line, quoted_key(entry.key) + entry.problem);
    return entry;
}

/// Whether a line is the program's own, and starts with a key only by chance, as "Model loaded" does.
bool is_stray(const KeyedLine& line, const LogEntry& entry) {
    std::string_view words = line.words;
    const std::string_view first_word = take_word(words);
    const bool fits = entry.problem.empty();
    switch (line.marking) {
    case Marking::unmarked_log:
        return false;
    case Marking::marked:
        // An unknown clip or depth is not passed over, since the default may be wrong.
        if (line.key->count == 0)
            return !fits && (entry.key == "engine" || entry.key == "vectors");
        return line.numbers.empty() && !first_word.empty() && first_word != "undefined";
    case Marking::added:
        break;
    }
    if (line.key->count == 0)
        return !fits || !take_word(words).empty();
    return !fits && !(line.key->count == matrix_count && first_word.empty() && !line.numbers.empty());
}

} // namespace

Log read_log(std::string_view text) {
    const std::string plain = plain_text(text);
    const Marking bare =
        plain.find(block_marker) == std::string::npos ? Marking::unmarked_log : Marking::added;
    Log log;
    std::vector<KeyedLine> lines;
    std::string_view rest = plain;
    for (std::size_t number = 1; !rest.empty(); ++number) {
        const std::string_view line = rest.substr(0, rest.find('\n'));
        rest.remove_prefix(std::min(rest.size(), line.size() + 1));
        if (std::optional<KeyedLine> keyed = keyed_line(line, number, bare, log)) {
            lines.push_back(std::move(*keyed));
        } else if (!lines.empty() && lines.back().key->count == matrix_count &&
                   lines.back().numbers.size() < matrix_count) {
            const std::vector<double> more = numbers_in(line);
            lines.back().numbers.insert(lines.back().numbers.end(), more.begin(), more.end());
        }
    }
    std::erase_if(lines, [](const KeyedLine& line) { return is_stray(line, entry_of(line)); });
    // What the program printed with the marker is not overruled by a line of its log.
    std::set<const BlockKey*> marked;
    for (const KeyedLine& line : lines)
        if (line.marking == Marking::marked)
            marked.insert(line.key);
    for (const KeyedLine& line : lines)
        if (line.marking != Marking::added || !marked.contains(line.key))
            log.entries.push_back(entry_of(line));
    return log;
}

std::string at_line(std::size_t line, std::string_view cause) {
    return "line " + std::to_string(line) + ": " + std::string{cause};
}

std::string quoted_key(std::string_view key) {
    return "\"" + std::string{key} + "\"";
}

bool says_the_same(const LogEntry& a, const LogEntry& b) {
    // Orbit controls work the camera out afresh in each frame, which stirs float's last place.
    const auto agree = [](double x, double y) {
        return std::abs(x - y) <= std::numeric_limits<float>::epsilon() * std::max(1.0, std::abs(x));
    };
    return a.word == b.word && std::ranges::equal(a.numbers, b.numbers, agree);
}

} // namespace raypick::detail
