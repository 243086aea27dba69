#include "cli/arguments.hpp"

#include "report/console.hpp"
#include "report/help.hpp"

#include <raypick/error.hpp>
#include <raypick/version.hpp>

#include <CLI/CLI.hpp>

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
  raypick cast bunny.obj --rays rays.csv --json)";

constexpr const char* pick_examples = R"(Examples:
  raypick pick scene.json --at 640,360
  raypick pick scene.json --at 10,10 --explain
  raypick pick bunny.obj --at 640,360 --radius 8 --snap)";

constexpr const char* select_examples = R"(Examples:
  raypick select scene.json --rect 100,100,900,600 --inside
  raypick select bunny.obj --lasso 600,300,700,300,650,400 --visible --faces)";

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
    }

    CLI::Option* flag(const char* name, bool& value, const char* help) {
        return app_->add_flag(name, value, help);
    }

    CLI::Option* once(const char* name, const char* form, std::optional<std::string>& value,
                      const char* help) {
        return option(name, form, help, [&value](const CLI::results_t& texts) { value = texts.back(); });
    }

    CLI::Option* once(const char* name, const char* form, std::vector<std::string>& values,
                      const char* help) {
        return option(name, form, help, [&values](const CLI::results_t& texts) { values = texts; });
    }

    CLI::Option* repeated(const char* name, const char* form, std::vector<std::string>& values,
                          const char* help) {
        return once(name, form, values, help)->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    }

    void filters() {
        flag("--cull-back", arguments_->cull_back, "Ignore surfaces seen from behind");
        once("--layers", "N,N,...", arguments_->layers, "Only objects on these layers, 0 to 31");
    }

    void hit_options() {
        flag("--all", arguments_->all, "List every crossing, nearest first");
        filters();
        flag("--explain", arguments_->explain, "Say why the ten closest calls were not the hit");
        repeated("--object", "NAME", arguments_->objects, "Explain this object instead; may be repeated");
    }

private:
    template <typename Store>
    CLI::Option* option(const char* name, const char* form, const char* help, Store store) {
        const CLI::callback_t callback = [store](const CLI::results_t& texts) {
            store(texts);
            return true;
        };
        return app_->add_option(name, callback, help)->type_name(form);
    }

    CLI::App* app_;
    Arguments* arguments_;
};

void add_commands(CLI::App& program, Arguments& to) {
    Options cast{program, to, Command::cast, "cast", "What a ray or segment hits", cast_examples};
    cast.once("--from", "X,Y,Z", to.from, "Where the ray starts");
    cast.once("--to", "X,Y,Z", to.to, "Where it ends");
    cast.once("--dir", "X,Y,Z", to.dir, "Or its direction, with no end");
    cast.once("--rays", "FILE", to.rays, "Many rays, six numbers a line; - is standard input");
    cast.hit_options();

    Options pick{program, to, Command::pick, "pick", "What is under the cursor", pick_examples};
    pick.once("--at", "X,Y", to.at, "The cursor, in window units from the top left")->required();
    pick.once("--radius", "PX", to.radius, "Also reach this far; lines and points need it");
    pick.flag("--snap", to.snap, "Prefer a vertex, then an edge, within the radius");
    pick.hit_options();

    Options select{program,        to, Command::select, "select", "What lies in a rectangle or lasso",
                   select_examples};
    select.once("--rect", "X0,Y0,X1,Y1", to.rect, "Two opposite corners, in window units");
    select.once("--lasso", "X,Y,X,Y,...", to.lasso, "Or three or more corners of an outline");
    select.flag("--inside", to.inside, "Only what is wholly in it");
    select.flag("--visible", to.visible, "Only what is seen in it");
    select.flag("--faces", to.faces, "Select faces, not whole objects");
    select.filters();

    Options diagnose{
        program, to, Command::diagnose, "diagnose", "What is wrong with your own picking", diagnose_examples};
    diagnose.repeated("--at", "X,Y", to.at, "The cursor that your code was given");
    diagnose.repeated("--dir", "X,Y,Z", to.dir, "The direction that it made");
    diagnose.repeated("--from", "X,Y,Z", to.from, "The origin that it made");
    diagnose.repeated("--hit", "X,Y,Z", to.hit, "The hit point that it found");
    diagnose.once("--object", "NAME", to.objects, "The plane or sphere that --hit is on");
    diagnose.flag("--row-vectors", to.row_vectors, "Your code multiplies point * view * projection");

    const Options info{program, to, Command::info, "info", "What a scene or model holds", info_examples};
}

/// CLI11 would only say that a command is required.
void check_command(const CLI::App& program, std::string_view word) {
    for (const CLI::App* command : program.get_subcommands({}))
        if (word == command->get_name())
            return;
    throw Error{"\"" + std::string{word} + "\" is not a command; use cast, pick, select, diagnose or info"};
}

} // namespace

std::optional<Arguments> parse_arguments(int argc, char** argv) {
    Arguments arguments;
    CLI::App program{"raypick: what is under the cursor, and if nothing, why not.", "raypick"};
    program.set_version_flag("--version", "raypick " + std::string{version});
    program.require_subcommand(1)->footer(main_examples);
    report::keep_footer_as_written(program);
    program.get_formatter()->label("SUBCOMMAND", "COMMAND");
    program.get_formatter()->column_width(26);
    program.group("Commands");
    add_commands(program, arguments);
    if (argc > 1 && argv[1][0] != '-')
        check_command(program, argv[1]);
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
        const std::string cause =
            argc > 1 ? error.what() : "give a command: cast, pick, select, diagnose or info";
        throw Error{cause + "; see \"raypick " + (used.empty() ? "" : used[0]->get_name() + " ") +
                    "--help\""};
    }
}

} // namespace raypick::cli
