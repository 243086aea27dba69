/// The command line, as it was typed.
#pragma once

#include <raypick/picking/options.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace raypick::cli {

enum class Command { cast, pick, select, diagnose, info };

struct Arguments {
    Command command = Command::info;
    std::string scene;
    bool json = false;

    /// `diagnose` takes each of these once for a sample; the others take at most one.
    std::vector<std::string> at;
    std::vector<std::string> from;
    std::vector<std::string> dir;
    std::vector<std::string> hit;
    std::optional<std::string> to;
    std::optional<std::string> rays;

    bool all = false;
    bool cull_back = false;
    std::optional<std::string> layers;
    bool explain = false;
    std::vector<std::string> objects;
    std::optional<std::string> radius;
    bool snap = false;

    std::optional<std::string> rect;
    std::optional<std::string> lasso;
    bool inside = false;
    bool visible = false;
    bool faces = false;

    bool row_vectors = false;
};

/// None when it has printed the help or the version instead. Throws `Error` for bad arguments.
[[nodiscard]] std::optional<Arguments> parse_arguments(int argc, char** argv);

} // namespace raypick::cli
