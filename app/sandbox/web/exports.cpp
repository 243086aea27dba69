// The sandbox as the worker's script sees it. site/pages/sandbox.d.ts describes each function.

#include "editor/tools/mistakes.hpp"
#include "link/link.hpp"
#include "sandbox/application.hpp"
#include "sandbox/web/browser.hpp"
#include "sandbox/web/finger_scroll.hpp"
#include "sandbox/web/page_files.hpp"

#include <emscripten/bind.h>

#include <functional>
#include <limits>

namespace raypick::sandbox {
namespace {

using emscripten::val;

class WebSandbox {
public:
    explicit WebSandbox(const val& script)
        : script_{script}, browser_{script},
          app_{browser_, {.progress_inline = std::bind_front(&PageFiles::report_progress, &files_)}},
          files_{script, app_.editor} {
        browser_.before_panels = [this] {
            files_.update();
            finger_.update(browser_.device() == editor::Device::touchscreen ? app_.panels.cursor
                                                                            : std::nullopt);
        };
    }

    void resize(double width, double height, int pixels_across, int pixels_down) {
        surface_ = {{pixels_across, pixels_down}, {width, height}};
        app_.panels.fit(surface_);
    }

    void receive(const val& input) { browser_.receive(input); }

    void catch_up() { app_.router.play(browser_.take_events()); }

    double frame() {
        const std::optional<double> pause = app_.advance(surface_, browser_.take_events());
        static_cast<void>(app_.editor.notifications.take_problems()); // The panels show them.
        // "ready" must not come before the scene can be seen.
        if (!app_.renderer.uploading())
            for (const std::string& line : app_.editor.notifications.take_events())
                script_.call<void>("report", line);
        const bool result_waits = app_.editor.loading() || app_.editor.loader.is_building();
        return result_waits ? 0 : pause.value_or(std::numeric_limits<double>::infinity());
    }

    void show(const std::string& scene, int step) {
        editor::Editor& editor = app_.editor;
        editor.dialogs.dismiss();
        if (!editor.sessions.named(scene) && !is_excursion(editor::source_named(scene)))
            return editor.notifications.tell(editor::Severity::error,
                                             "There is no lesson or scene called \"" + scene + '"');
        editor.open(scene);
        if (editor::Session* session = editor.sessions.named(scene); session && session->lesson)
            session->lesson->go_to(session->context, step - 1);
    }

    val state() {
        const editor::Session& session = app_.editor.sessions.current();
        val state = val::object();
        state.set("scene", is_excursion(session.document.source)
                               ? std::get<editor::BuiltIn>(session.document.source).name
                               : name_of(session.about()));
        state.set("step", session.lesson ? session.lesson->step() + 1 : 1);
        state.set("unsaved", app_.editor.dialogs.has_unsaved_work());
        state.set("needsFiles", files_.needed());
        return state;
    }

    void open_link(const std::string& text) { editor::open_link(app_.editor, text); }

    void open_evidence(const std::string& text) {
        editor::Sessions& sessions = app_.editor.sessions;
        sessions.show(sessions.mesh());
        auto& tool = *sessions.current().find<editor::MistakesTool>();
        sessions.open_tab(tool.about().title);
        tool.paste(app_.editor.context(), text);
    }

    std::string link() {
        try {
            return editor::write_link(app_.editor);
        } catch (const Error& error) {
            app_.editor.notifications.tell(editor::Severity::notice, error.what());
            return {};
        }
    }

    void open_file(const std::string& path) { files_.open(path); }
    void add_model(const std::string& path) { files_.add(path); }
    void skip_saving() { app_.editor.dialogs.proceed(); }

    void finish_opening() {
        app_.editor.dialogs.dismiss();
        app_.editor.update();
        files_.update();
    }

    void save() { app_.editor.dialogs.request_save(); }
    void save_as(const std::string& name) { files_.save_as(name); }

private:
    val script_;
    Browser browser_;
    Application app_;
    PageFiles files_;
    FingerScroll finger_;
    render::Surface surface_;
};

} // namespace

EMSCRIPTEN_BINDINGS(sandbox) {
    emscripten::class_<WebSandbox>("Sandbox")
        .constructor<const val&>()
        .function("resize", &WebSandbox::resize)
        .function("receive", &WebSandbox::receive)
        .function("catchUp", &WebSandbox::catch_up)
        .function("frame", &WebSandbox::frame)
        .function("show", &WebSandbox::show)
        .function("state", &WebSandbox::state)
        .function("openLink", &WebSandbox::open_link)
        .function("openEvidence", &WebSandbox::open_evidence)
        .function("link", &WebSandbox::link)
        .function("openFile", &WebSandbox::open_file)
        .function("finishOpening", &WebSandbox::finish_opening)
        .function("addModel", &WebSandbox::add_model)
        .function("skipSaving", &WebSandbox::skip_saving)
        .function("save", &WebSandbox::save)
        .function("saveAs", &WebSandbox::save_as);
}

} // namespace raypick::sandbox
