#include "io/import/ply/ply_file.hpp"

#include <raypick/io/limits.hpp>

#include <algorithm>

namespace raypick::io {
namespace {

ScalarType read_ply_type(std::string_view name, const TextLines& lines) {
    constexpr std::array<std::pair<std::string_view, std::size_t>, 13> sizes{{{"char", 1},
                                                                              {"int8", 1},
                                                                              {"short", 2},
                                                                              {"int16", 2},
                                                                              {"int", 4},
                                                                              {"int32", 4},
                                                                              {"int64", 8},
                                                                              {"long", 8},
                                                                              {"float", 4},
                                                                              {"float32", 4},
                                                                              {"double", 8},
                                                                              {"float64", 8},
                                                                              {"double64", 8}}};
    const ScalarKind kind = name.starts_with('u')                            ? ScalarKind::unsigned_integer
                            : name.starts_with('f') || name.starts_with('d') ? ScalarKind::floating
                                                                             : ScalarKind::signed_integer;
    for (const auto& [known, bytes] : sizes)
        if (name.substr(name.starts_with('u') ? 1 : 0) == known)
            return {kind, bytes};
    lines.fail(fmt::format("{} is not a PLY type", in_quotes(name)));
}

PlyProperty read_ply_property(TextLines& lines) {
    std::optional<ScalarType> count_type;
    std::string_view word = lines.word();
    if (word == "list") {
        count_type = read_ply_type(lines.word(), lines);
        word = lines.word();
    }
    const ScalarType type = read_ply_type(word, lines);
    return {std::string{lines.word()}, count_type, type};
}

/// Other lines of a header are passed over. Losing one of these, as to a pasted no-break space, would shift
/// the columns.
bool is_garbled_keyword(std::string_view word) {
    return (word.find("property") != std::string_view::npos ||
            word.find("element") != std::string_view::npos) &&
           std::ranges::any_of(word, [](char c) { return c < ' ' || c > '~'; });
}

bool holds_binary_header(std::string_view start) {
    const std::size_t end = start.find("\nend_header");
    return end != std::string_view::npos && start.find('\n', end + 1) != std::string_view::npos &&
           start.find("\nformat binary") < end;
}

void keep_ply_value(const PlyProperty& property, double value, PlyEntry& entry) {
    if (property.use == PlyUse::index)
        entry.indices.push_back(to_index(value));
    else if (property.use != PlyUse::none)
        entry.values[property.slot] =
            property.use == PlyUse::color ? value / property.type.full_scale() : value;
}

[[noreturn]] void fail_cut_off_in(const PlyElement& element, std::uint64_t found) {
    fail_cut_off(found, element.count, in_quotes(element.name) + " entries");
}

} // namespace

const PlyProperty* PlyElement::find(std::string_view property) const {
    const auto found = std::ranges::find(properties, property, &PlyProperty::name);
    return found == properties.end() || found->count_type ? nullptr : &*found;
}

bool PlyElement::assign(std::string_view property, PlyUse use, std::size_t slot) {
    bool found = false;
    for (PlyProperty& candidate : properties)
        if (candidate.name == property && !candidate.count_type) {
            candidate.use = use;
            candidate.slot = slot;
            found = true;
        }
    return found;
}

PlyFile::PlyFile(const std::filesystem::path& path, const LoadStep& step)
    : step_{step.slice(0, 1)}, stream_{path, limits::model_file_bytes}, lines_{{}, step} {
    constexpr std::size_t usual_header_bytes = std::size_t{1} << 16;
    std::string_view start = stream_.peek(usual_header_bytes);
    if (!holds_binary_header(start)) {
        text_ = read_file(path, limits::model_file_bytes, step.slice(0, 0.2));
        start = text_;
        step_ = step.slice(0.2, 1);
    }
    refuse_utf16(start);
    lines_ = {without_byte_order_mark(start), text_.empty() ? step.slice(0, 0) : step_};
    read_header();
    if (order_)
        stream_.take(start.size() - lines_.rest().size());
}

void PlyFile::read_header() {
    if (!lines_.advance() || lower_case(lines_.word()) != "ply")
        throw Error{"it does not start with \"ply\""};
    std::string_view format;
    for (std::string_view keyword; keyword != "end_header";) {
        if (!lines_.advance())
            throw Error{"the file is cut off in its header"};
        keyword = lines_.word();
        if (keyword == "format")
            format = lines_.word();
        else if (keyword == "element")
            elements.push_back({std::string{lines_.word()}, lines_.count()});
        else if (keyword == "property" && !elements.empty())
            elements.back().properties.push_back(read_ply_property(lines_));
        else if (is_garbled_keyword(keyword))
            lines_.fail(
                fmt::format("{} holds a character that a PLY header may not have", in_quotes(keyword)));
    }
    if (format == "binary_little_endian" || format == "binary_big_endian")
        order_ = format == "binary_big_endian" ? ByteOrder::big : ByteOrder::little;
    else if (format != "ascii" || text_.empty())
        throw Error{fmt::format("{} is not a PLY format", in_quotes(format))};
}

void PlyFile::read(const PlyElement& element, const Visitor& visit) {
    if (element.count > 0 && element.properties.empty())
        throw Error{fmt::format("element {} has no properties", in_quotes(element.name))};
    const auto is_list = [](const PlyProperty& property) { return property.count_type.has_value(); };
    if (order_ && std::ranges::none_of(element.properties, is_list))
        return read_rows(element, visit);
    PlyEntry entry;
    for (std::uint64_t i = 0; i < element.count; ++i) {
        report(i);
        if (!read_entry(element, entry))
            fail_cut_off_in(element, i);
        visit(entry);
    }
}

void PlyFile::finish() {
    refuse_surplus(order_ ? stream_.take(SIZE_MAX) : lines_.rest());
}

std::size_t PlyFile::most_entries(const PlyElement& element) const {
    // In text, a number takes a digit and a blank.
    std::uint64_t least_bytes = 0;
    for (const PlyProperty& property : element.properties)
        least_bytes += order_ ? property.count_type.value_or(property.type).bytes : 2;
    return static_cast<std::size_t>(
        std::min(element.count, stream_.size() / std::max<std::uint64_t>(least_bytes, 1)));
}

bool PlyFile::read_entry(const PlyElement& element, PlyEntry& entry) {
    if (!order_ && !lines_.advance())
        return false;
    entry.indices.clear();
    for (const PlyProperty& property : element.properties) {
        const std::optional<ScalarType>& count_type = property.count_type;
        if (order_ && count_type && stream_.left() < count_type->bytes)
            return false;
        const std::uint32_t count = count_type ? to_index(next(*count_type, PlyUse::index)) : 1;
        if (order_ && stream_.left() < std::uint64_t{count} * property.type.bytes)
            return false;
        for (std::uint32_t i = 0; i < count; ++i)
            keep_ply_value(property, next(property.type, count_type ? PlyUse::index : property.use), entry);
    }
    return true;
}

double PlyFile::next(ScalarType type, PlyUse use) {
    if (order_) {
        const char* const value = stream_.take(type.bytes).data();
        return type.read(value, *order_);
    }
    if (use == PlyUse::index)
        return lines_.number();
    if (use == PlyUse::coordinate || use == PlyUse::unbounded)
        return use == PlyUse::coordinate ? lines_.coordinate() : lines_.unbounded();
    // Scanners write words such as "nan" for normals and the like, which do no harm.
    const std::string_view word = lines_.word();
    return use == PlyUse::none ? 0 : to_number(word).value_or(0);
}

void PlyFile::read_rows(const PlyElement& element, const Visitor& visit) {
    struct Field {
        const PlyProperty* property;
        std::size_t offset;
    };
    std::vector<Field> fields;
    std::size_t row_bytes = 0;
    for (const PlyProperty& property : element.properties) {
        if (property.use != PlyUse::none)
            fields.push_back({&property, row_bytes});
        row_bytes += property.type.bytes;
    }
    if (element.count > 0 && stream_.left() / row_bytes < element.count)
        fail_cut_off_in(element, stream_.left() / row_bytes);
    PlyEntry entry;
    for (std::uint64_t i = 0; i < element.count; ++i) {
        report(i);
        const char* const row = stream_.take(row_bytes).data();
        entry.indices.clear();
        for (const auto& [property, offset] : fields)
            keep_ply_value(*property, property->type.read(row + offset, *order_), entry);
        visit(entry);
    }
}

void PlyFile::report(std::uint64_t entry) const {
    // `TextLines` reports for a text file.
    if (order_ && entry % lines_between_reports == 0)
        step_.report(1 - static_cast<double>(stream_.left()) / static_cast<double>(stream_.size()));
}

} // namespace raypick::io
