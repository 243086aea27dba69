/// The command line, as it was typed. `values.hpp` turns the texts into numbers.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace raypick::cli {

/// The text that followed a flag, with what a message about it needs.
struct Value {
    std::string_view flag;
    /// As the help shows it, such as "X,Y".
    std::string_view form;
    std::string text;
};

struct Arguments;

/// One of the functions in `commands.hpp`.
using Command = void (*)(const Arguments&);

struct Arguments {
    Command command = nullptr;
    std::string scene;
    bool json = false;
    std::optional<Value> read_timeout;
    std::optional<Value> animation;
    std::optional<Value> time;

    /// `diagnose` takes each of these once for a sample; the others take at most one.
    std::vector<Value> at;
    std::vector<Value> from;
    std::vector<Value> dir;
    std::vector<Value> hit;
    std::optional<Value> to;
    std::optional<Value> rays;
    std::optional<Value> sweep;
    std::optional<Value> cone;

    bool all = false;
    bool cull_back = false;
    bool cull_material = false;
    bool ignore_alpha = false;
    std::optional<Value> layers;
    bool explain = false;
    std::vector<Value> objects;
    std::optional<Value> radius;
    bool snap = false;

    std::optional<Value> rect;
    std::optional<Value> lasso;
    bool inside = false;
    bool visible = false;
    bool faces = false;

    std::optional<Value> point;
    std::optional<Value> within;
    std::optional<Value> sphere;
    std::optional<Value> box;

    bool row_vectors = false;
    std::optional<Value> engine;
};

/// None when it has printed the help or the version instead. Throws `Error` for bad arguments.
[[nodiscard]] std::optional<Arguments> parse_arguments(int argc, char** argv);

} // namespace raypick::cli
