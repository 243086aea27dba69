/// The browser as a `Platform`. The sandbox runs in a Web Worker, whose script passes on the page's events.
#pragma once

#include "panels/widgets/clipboard.hpp"
#include "panels/widgets/widgets.hpp"
#include "sandbox/platform.hpp"

#include <emscripten/val.h>

#include <functional>

namespace raypick::sandbox {

class Browser final : public Platform {
public:
    /// `script` is the `Script` of site/pages/sandbox.d.ts.
    explicit Browser(emscripten::val script);

    /// Queues an `Input` of site/pages/sandbox.d.ts.
    void receive(const emscripten::val& input);

    void feed_key(const raw::Key& key) override;
    void new_frame() override;
    void present(const std::string& title) override;
    [[nodiscard]] editor::Device device() const override {
        return by_touch_ ? editor::Device::touchscreen : Platform::device();
    }

    /// Called before the panels are laid out.
    std::function<void()> before_panels;

private:
    emscripten::val script_;
    /// A worker cannot read the clipboard, so Ctrl + V comes with the text of the page's paste event.
    std::string pasted_;
    panels::AsyncClipboard clipboard_;
    panels::ControlMap controls_;
    bool by_touch_ = false;
};

} // namespace raypick::sandbox
