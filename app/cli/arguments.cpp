#include "cli/arguments.hpp"

#include "cli/commands.hpp"
#include "report/console.hpp"
#include "report/help.hpp"

#include <raypick/error.hpp>
#include <raypick/io/utf8.hpp>
#include <raypick/version.hpp>

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <filesystem>
#include <span>
#include <sstream>

namespace raypick::cli {
namespace {

constexpr const char* main_examples = R"(Examples:
  raypick info bunny.obj
  raypick cast scene.json --from 0,2,5 --dir 0,0,-1
  raypick pick scene.json --at 640,360 --explain
  raypick select scene.json --rect 100,100,400,300
  raypick diagnose - < printed.txt

SCENE is a scene file or a model: OBJ, STL, PLY, glTF, FBX and more.
"raypick COMMAND --help" lists a command's options.
The exit status is 0 for a hit or a miss, and 2 for bad arguments or input.)";

constexpr const char* cast_examples = R"(With no ray given, it casts the scene's own.

Examples:
  raypick cast scene.json --from -2,3,0 --to 2,-1,0
  raypick cast bunny.obj --from 0,0,5 --dir 0,0,-1 --all
  raypick cast scene.json --from 0,1,5 --dir 0,0,-1 --cone 2
  raypick cast bunny.obj --rays rays.csv --json)";

constexpr const char* pick_examples = R"(Examples:
  raypick pick scene.json --at 640,360
  raypick pick scene.json --at 10,10 --explain
  raypick pick bunny.obj --at 640,360 --radius 8 --snap)";

constexpr const char* select_examples = R"(Examples:
  raypick select scene.json --rect 100,100,900,600 --inside
  raypick select bunny.obj --lasso 600,300,700,300,650,400 --visible --faces)";

constexpr const char* nearest_examples = R"(Examples:
  raypick nearest bunny.obj --point 0,2,0
  raypick nearest scene.json --point 1,0,3 --within 0.5 --json)";

constexpr const char* overlap_examples = R"(Examples:
  raypick overlap scene.json --sphere 0,1,0,2
  raypick overlap bunny.obj --box -1,0.8,-1,1,1,1 --faces)";

constexpr const char* contains_examples = R"(Examples:
  raypick contains bunny.obj --point 0,0,0
  raypick contains scene.json --point 1,0,3 --json)";

constexpr const char* diagnose_examples =
    R"(Repeat --at and --dir, and --from or --hit with them, for more samples.
With no --at, SCENE is the text that your program printed, or - for standard
input; "My picking is off" in the manual has the lines that print it.

Examples:
  raypick diagnose scene.json --at 900,200 --dir 0.27,-0.41,-0.87
  raypick diagnose - < printed.txt)";

constexpr const char* info_examples = R"(Examples:
  raypick info bunny.obj
  raypick info scene.json --json)";

/// One command's options.
class Options {
public:
    Options(CLI::App& program, Arguments& arguments, Command command, const char* name, const char* purpose,
            const char* examples)
        : app_{program.add_subcommand(name, purpose)}, arguments_{&arguments} {
        app_->footer(examples)->callback([&arguments, command] { arguments.command = command; });
        app_->add_option("SCENE", arguments.scene, "A scene file or a model")->type_name("")->required();
        flag("--json", arguments.json, "Print one line of JSON");
        once("--read-timeout", "SECONDS", arguments.read_timeout,
             "Give up on reading a model after this long");
        once("--animation", "NAME", arguments.animation, "Pose the models by this animation, or its number");
        once("--time", "SECONDS", arguments.time, "At this time in it");
    }

    CLI::Option* flag(const char* name, bool& value, const char* help) {
        return app_->add_flag(name, value, help);
    }

    /// `place` is an optional or a vector of `Value`.
    CLI::Option* once(const char* name, const char* form, auto& place, const char* help) {
        const CLI::callback_t store = [name, form, &place](const CLI::results_t& texts) {
            for (const std::string& text : texts)
                keep(place, {name, form, text});
            return true;
        };
        return app_->add_option(name, store, help)->type_name(form);
    }

    void repeated(const char* name, const char* form, std::vector<Value>& values, const char* help) {
        once(name, form, values, help)->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    }

    void layers() {
        once("--layers", "N,N,...", arguments_->layers, "Only objects on these layers, 0 to 31");
    }

    void filters() {
        CLI::Option* cull_back =
            flag("--cull-back", arguments_->cull_back, "Ignore surfaces seen from behind");
        flag("--cull-material", arguments_->cull_material, "The same, except double-sided ones")
            ->excludes(cull_back);
        flag("--ignore-alpha", arguments_->ignore_alpha, "Also hit where a material is cut out");
        layers();
    }

    void hit_options() {
        flag("--all", arguments_->all, "List every crossing, nearest first");
        filters();
        flag("--explain", arguments_->explain, "Say why the ten closest calls were not the hit");
        repeated("--object", "NAME", arguments_->objects, "Explain this object instead; may be repeated");
    }

private:
    static void keep(std::optional<Value>& place, const Value& value) { place = value; }
    static void keep(std::vector<Value>& place, const Value& value) { place.push_back(value); }

    CLI::App* app_;
    Arguments* arguments_;
};

void add_commands(CLI::App& program, Arguments& to) {
    Options cast{program, to, run_cast, "cast", "What a ray or segment hits", cast_examples};
    cast.once("--from", "X,Y,Z", to.from, "Where the ray starts");
    cast.once("--to", "X,Y,Z", to.to, "Where it ends");
    cast.once("--dir", "X,Y,Z", to.dir, "Or its direction, with no end");
    cast.once("--rays", "FILE", to.rays, "Many rays or segments, one a line; - is standard input");
    cast.once("--sweep", "R", to.sweep, "Move a sphere of this radius along the ray");
    cast.once("--cone", "DEGREES", to.cone, "Pick within this angle of the ray, as for a controller");
    cast.hit_options();

    Options pick{program, to, run_pick, "pick", "What is under the cursor", pick_examples};
    pick.once("--at", "X,Y", to.at, "The cursor, in window units from the top left")->required();
    pick.once("--radius", "PX", to.radius, "Also reach this far; lines and points need it");
    pick.flag("--snap", to.snap, "Prefer a vertex, then an edge, within the radius");
    pick.hit_options();

    Options select{program, to, run_select, "select", "What lies in a rectangle or lasso", select_examples};
    select.once("--rect", "X0,Y0,X1,Y1", to.rect, "Two opposite corners, in window units");
    select.once("--lasso", "X,Y,X,Y,...", to.lasso, "Or three or more corners of an outline");
    select.flag("--inside", to.inside, "Only what is wholly in it");
    select.flag("--visible", to.visible, "Only what is seen in it");
    select.flag("--faces", to.faces, "Select faces, not whole objects");
    select.filters();

    Options nearest{program,         to, run_nearest, "nearest", "The nearest point to a place in the world",
                    nearest_examples};
    nearest.once("--point", "X,Y,Z", to.point, "The place")->required();
    nearest.once("--within", "R", to.within, "Look no further than this");
    nearest.layers();

    Options overlap{program,         to, run_overlap, "overlap", "What has a point in a sphere or box",
                    overlap_examples};
    overlap.once("--sphere", "X,Y,Z,R", to.sphere, "Its centre and radius");
    overlap.once("--box", "X0,Y0,Z0,X1,Y1,Z1", to.box, "Or two opposite corners");
    overlap.flag("--faces", to.faces, "Give faces, not whole objects");
    overlap.layers();

    Options contains{program,          to, run_contains, "contains", "The objects that a point is inside",
                     contains_examples};
    contains.once("--point", "X,Y,Z", to.point, "The point")->required();
    contains.layers();

    Options diagnose{program,          to, run_diagnose, "diagnose", "What is wrong with your own picking",
                     diagnose_examples};
    diagnose.repeated("--at", "X,Y", to.at, "The cursor that your code was given");
    diagnose.repeated("--dir", "X,Y,Z", to.dir, "The direction that it made");
    diagnose.repeated("--from", "X,Y,Z", to.from, "The origin that it made");
    diagnose.repeated("--hit", "X,Y,Z", to.hit, "The hit point that it found");
    diagnose.once("--object", "NAME", to.objects, "The plane or sphere that --hit is on");
    diagnose.flag("--row-vectors", to.row_vectors, "Your code multiplies point * view * projection");
    diagnose.once("--engine", "NAME", to.engine, "Advise in the calls of three, unity, godot or raylib");

    const Options info{program, to, run_info, "info", "What a scene or model holds", info_examples};
}

/// "cast, pick or info".
std::string command_names(const CLI::App& program) {
    const std::vector<const CLI::App*> commands = program.get_subcommands({});
    std::string names = commands.front()->get_name();
    for (std::size_t i = 1; i < commands.size(); ++i)
        names += (i + 1 < commands.size() ? ", " : " or ") + commands[i]->get_name();
    return names;
}

/// CLI11 would only say that a command is required.
const CLI::App& command_named(const CLI::App& program, std::string_view word) {
    for (const CLI::App* command : program.get_subcommands({}))
        if (word == command->get_name())
            return *command;
    throw Error{fmt::format("\"{}\" is not a command; use {}", word, command_names(program))};
}

std::string_view bare_numbers(std::string_view word) {
    return report::trim(word, " ,()[]{}");
}

/// Whether a word is more numbers for the option before it, and not a file that is named like one.
bool continues_numbers(std::string_view word) {
    const std::string_view numbers = bare_numbers(word);
    std::error_code ignored;
    return (word == "," || report::parse_number(numbers.substr(0, numbers.find(',')))) &&
           !std::filesystem::is_regular_file(io::from_utf8(word), ignored);
}

/// Of "--at 400 300", CLI11 would take 300 for the scene, or say only that it did not expect it.
void check_spaced_numbers(const CLI::App& command, std::span<char*> words) {
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::string_view word = words[i];
        const std::string flag{word.substr(0, word.find('='))};
        const CLI::Option* option = flag.starts_with("--") ? command.get_option_no_throw(flag) : nullptr;
        if (option == nullptr || option->get_type_name().find(',') == std::string::npos)
            continue;
        std::vector<std::string_view> parts;
        if (flag.size() < word.size())
            parts.push_back(bare_numbers(word.substr(flag.size() + 1)));
        for (; i + 1 < words.size() && continues_numbers(words[i + 1]); ++i)
            parts.push_back(bare_numbers(words[i + 1]));
        std::erase(parts, std::string_view{});
        if (parts.size() > 1)
            throw Error{fmt::format("{0}: put commas between its numbers, and no spaces: {0} {1}", flag,
                                    fmt::join(parts, ","))};
    }
}

/// What a command lacks, with the first of its examples.
std::string missing_argument(const CLI::App& command) {
    const std::string& name = command.get_name();
    if (name == "diagnose")
        return "diagnose needs what your picking code did: the text that it printed, as in "
               "\"raypick diagnose printed.txt\" or - for standard input, or a scene with --at and --dir";
    const std::string footer = command.get_footer();
    const std::size_t example = footer.find("raypick " + name);
    std::string lacking = "a scene file or a model";
    if (command.count("SCENE") > 0)
        for (const CLI::Option* option : command.get_options())
            if (option->get_required() && option->count() == 0)
                lacking = option->get_name() + " " + option->get_type_name();
    return fmt::format("{} needs {}, as in \"{}\"", name, lacking,
                       footer.substr(example, footer.find('\n', example) - example));
}

} // namespace

std::optional<Arguments> parse_arguments(int argc, char** argv) {
    Arguments arguments;
    CLI::App program{"raypick: what is under the cursor, and if nothing, why not.", "raypick"};
    program.set_version_flag("--version", "raypick " + std::string{version});
    program.require_subcommand(1)->footer(main_examples);
    report::keep_footer_as_written(program);
    program.get_formatter()->label("SUBCOMMAND", "COMMAND");
    program.get_formatter()->column_width(27);
    program.group("Commands");
    add_commands(program, arguments);
    if (argc > 1 && argv[1][0] != '-')
        check_spaced_numbers(command_named(program, argv[1]), {argv + 2, argv + argc});
    try {
        program.parse(argc, argv);
        return arguments;
    } catch (const CLI::Success& request) {
        std::ostringstream text;
        program.exit(request, text, text);
        report::write_output(text.str());
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        const auto used = program.get_subcommands();
        std::string cause = argc > 1 ? error.what() : "give a command: " + command_names(program);
        if (!used.empty() && dynamic_cast<const CLI::RequiredError*>(&error) != nullptr)
            cause = missing_argument(*used[0]);
        throw Error{cause + "; see \"raypick " + (used.empty() ? "" : used[0]->get_name() + " ") +
                    "--help\""};
    }
}

} // namespace raypick::cli
