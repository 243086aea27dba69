/// Opens the scenes and text files that the arguments name. Warnings go to standard error.
#pragma once

#include "cli/arguments.hpp"

#include <raypick/io/load.hpp>

#include <fstream>
#include <string>

namespace raypick::cli {

/// One line on standard error, safe for a terminal.
void print_error(std::string_view text);
void warn(const io::Warnings& warnings);

[[nodiscard]] io::LoadedScene open_scene(const Arguments& arguments, Tree tree);

/// Every object of that name. Throws `Error` if there is none.
[[nodiscard]] std::vector<ObjectId> objects_named(const io::LoadedScene& loaded, const Value& name);

/// A file, or standard input for "-".
class TextInput {
public:
    explicit TextInput(const std::string& path);

    [[nodiscard]] std::istream& stream();
    [[nodiscard]] const std::string& name() const { return name_; }

private:
    std::string name_;
    std::ifstream file_;
};

} // namespace raypick::cli
