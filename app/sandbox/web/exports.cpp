// The sandbox as the worker's script sees it. site/pages/sandbox.d.ts describes each function.

#include "editor/tools/mistakes.hpp"
#include "link/link.hpp"
#include "sandbox/application.hpp"
#include "sandbox/web/browser.hpp"

#include <emscripten/bind.h>

#include <limits>

namespace raypick::sandbox {
namespace {

using emscripten::val;

/// While a load runs, this worker draws nothing, so the page shows its progress and its Cancel button.
editor::PlatformServices services_for(const val& script) {
    return {.progress_inline = [script](const io::Progress& progress, std::atomic<bool>& cancel) {
        if (!script.call<bool>("progress", std::string{progress.step}, progress.fraction))
            cancel = true;
    }};
}

class WebSandbox {
public:
    explicit WebSandbox(const val& script)
        : script_{script}, browser_{script}, app_{browser_, services_for(script)} {
        browser_.before_panels = [this] { replace_path_prompts(); };
    }

    void resize(double width, double height, int pixels_across, int pixels_down) {
        surface_ = {{pixels_across, pixels_down}, {width, height}};
        app_.panels.fit(surface_);
    }

    void receive(const val& input) { browser_.receive(input); }

    double frame() {
        const std::optional<double> pause = app_.advance(surface_, browser_.take_events());
        static_cast<void>(app_.editor.notifications.take_problems()); // The panels show them.
        // "ready" must not come before the scene can be seen.
        if (!app_.renderer.uploading())
            for (const std::string& line : app_.editor.notifications.take_events())
                script_.call<void>("report", line);
        const bool result_waits = app_.editor.loading() || app_.editor.loader.building() != nullptr;
        return result_waits ? 0 : pause.value_or(std::numeric_limits<double>::infinity());
    }

    void open(const std::string& scene) { app_.editor.open(scene); }
    void open_link(const std::string& text) { editor::open_link(app_.editor, text); }

    void open_evidence(const std::string& text) {
        editor::Sessions& sessions = app_.editor.sessions;
        sessions.show(sessions.mesh());
        auto& tool = *sessions.current().find<editor::MistakesTool>();
        sessions.open_tab(tool.about().title);
        tool.paste(app_.editor.context(), text);
    }

    std::string link() {
        std::string text;
        app_.editor.notifications.attempt([&] { text = editor::write_link(app_.editor); });
        return text;
    }

    void save() { app_.editor.dialogs.request_save(); }
    bool unsaved() { return has_unsaved_work(app_.editor.sessions.mesh().document); }

private:
    /// A page has no paths to type. It opens with the browser's file picker, and saves by a download.
    void replace_path_prompts() {
        editor::FileDialogs& dialogs = app_.editor.dialogs;
        if (dialogs.prompt() == editor::Prompt::save_path)
            dialogs.save_as(dialogs.typed_path);
        if (dialogs.prompt() == editor::Prompt::open_path)
            script_.call<void>("askForFiles");
        if (dialogs.prompt() == editor::Prompt::open_path || dialogs.prompt() == editor::Prompt::save_path)
            dialogs.dismiss();
    }

    val script_;
    Browser browser_;
    Application app_;
    render::Surface surface_;
};

} // namespace

EMSCRIPTEN_BINDINGS(sandbox) {
    emscripten::class_<WebSandbox>("Sandbox")
        .constructor<const val&>()
        .function("resize", &WebSandbox::resize)
        .function("receive", &WebSandbox::receive)
        .function("frame", &WebSandbox::frame)
        .function("open", &WebSandbox::open)
        .function("openLink", &WebSandbox::open_link)
        .function("openEvidence", &WebSandbox::open_evidence)
        .function("link", &WebSandbox::link)
        .function("save", &WebSandbox::save)
        .function("unsaved", &WebSandbox::unsaved);
}

} // namespace raypick::sandbox
