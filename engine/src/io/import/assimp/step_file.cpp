#if RAYPICK_WITH_ASSIMP

#include "io/import/assimp/step_file.hpp"

#include "io/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <iterator>

namespace raypick::io::ifc {
namespace {

char capital(char c) {
    return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
}

/// Takes a statement and its semicolon off `text`. Outside its strings, it loses its comments and white
/// space, and is put in capitals.
std::string take_statement(std::string_view& text) {
    std::string statement;
    bool in_string = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        in_string = in_string != (c == '\'');
        if (in_string) {
            statement.append(c == '\n' || c == '\r' ? 0 : 1, c);
        } else if (c == ';') {
            text.remove_prefix(i + 1);
            return statement;
        } else if (text.substr(i).starts_with("/*")) {
            i = std::min(text.find("*/", i + 2), text.size()) + 1;
        } else if (c > ' ') {
            statement += capital(c);
        }
    }
    throw Error{"the file is cut off before END-ISO-10303-21"};
}

} // namespace

std::string_view Record::operator[](std::size_t index) const {
    const std::vector<std::string_view> items = items_of(arguments);
    return index < items.size() ? items[index] : std::string_view{};
}

StepFile::StepFile(std::string_view text) {
    refuse_utf16(text);
    if (text.find("ISO-10303-21") == std::string_view::npos)
        throw Error{"it does not start with ISO-10303-21, as IFC does"};
    for (std::string statement; (statement = take_statement(text)) != "END-ISO-10303-21";) {
        if (statement.starts_with("FILE_SCHEMA")) {
            const std::string_view name = std::string_view{statement}.substr(statement.find('\'') + 1);
            std::ranges::transform(name.substr(0, name.find('\'')), std::back_inserter(schema_), capital);
        } else if (statement.starts_with('#')) {
            const Record record = keep(std::move(statement));
            indices_.emplace(record.id, records_.size());
            records_.push_back(record);
        }
    }
}

Record StepFile::keep(std::string statement) {
    const std::string_view kept = statements_.emplace_back(std::move(statement));
    const std::size_t equals = kept.find('=');
    const std::size_t open = kept.find('(', equals);
    std::uint32_t number = 0;
    if (open == std::string_view::npos || std::from_chars(&kept[1], &kept[equals], number).ec != std::errc{})
        throw Error{fmt::format("the record {} is malformed", in_quotes(kept))};
    last_number_ = std::max<std::size_t>(last_number_, number);
    return {kept.substr(0, equals), kept.substr(equals + 1, open - equals - 1), kept.substr(open)};
}

Record StepFile::operator[](std::string_view id) const {
    const auto found = indices_.find(id);
    return found == indices_.end() ? Record{} : records_[found->second];
}

std::string_view StepFile::add(std::string_view definition) {
    records_.push_back(keep(fmt::format("#{}={}", last_number_ + 1, definition)));
    indices_.emplace(records_.back().id, records_.size() - 1);
    return records_.back().id;
}

void StepFile::replace(std::string_view id, std::string_view definition) {
    records_[indices_.at(id)] = keep(fmt::format("{}={}", id, definition));
}

std::string StepFile::text() const {
    std::string text = fmt::format("ISO-10303-21;\nHEADER;\nFILE_SCHEMA(('{}'));\nENDSEC;\nDATA;\n", schema_);
    for (const Record& record : records_)
        text.append(record.id).append("=").append(record.type).append(record.arguments).append(";\n");
    return text.append("ENDSEC;\nEND-ISO-10303-21;\n");
}

std::vector<std::string_view> items_of(std::string_view list) {
    std::vector<std::string_view> items;
    bool in_string = false;
    std::ptrdiff_t depth = 0;
    for (std::size_t i = 0, start = 0; i < list.size(); ++i) {
        in_string = in_string != (list[i] == '\'');
        if (in_string)
            continue;
        if (depth == 1 && (list[i] == ',' || list[i] == ')') && i > start)
            items.push_back(list.substr(start, i - start));
        depth += list[i] == '(' ? 1 : (list[i] == ')' ? -1 : 0);
        if (depth == 1 && (list[i] == ',' || list[i] == '('))
            start = i + 1;
    }
    return items;
}

std::vector<std::string_view> references_in(std::string_view arguments) {
    std::vector<std::string_view> ids;
    bool in_string = false;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        in_string = in_string != (arguments[i] == '\'');
        if (!in_string && arguments[i] == '#')
            ids.push_back(arguments.substr(i, arguments.find_first_of(",)", i) - i));
    }
    return ids;
}

} // namespace raypick::io::ifc

#endif
