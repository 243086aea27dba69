// The editor's GPU clicks, answered by the renderer on real OpenGL.

#include "editor/editor.hpp"
#include "window/rendering.hpp"

#include <cmath>
#include <random>

namespace raypick::test {
namespace {

/// The mesh scene in a small window, which makes its triangles a few pixels across.
class GpuClicks : public Rendering {
protected:
    GpuClicks() {
        app.open("mesh");
        app.handle(editor::KeyPressed{editor::Key{' '}});
        app.settings.method = editor::Method::gpu;
    }

    /// A host rounds each side to whole pixels, so a fractional scale differs a little between the axes.
    void resize(double scale) {
        const WindowSize size{403, 301};
        const auto to_pixels = [&](double side) { return static_cast<int>(std::lround(side * scale)); };
        surface = {{to_pixels(size.width), to_pixels(size.height)}, size};
        app.handle(editor::Resized{size, surface.scale()});
    }

    void press_and_release(WindowPoint at) {
        app.handle(editor::ButtonPressed{.at = at});
        app.handle(editor::ButtonReleased{.at = at});
    }

    /// Only the ID buffer matters, so nothing else is given to the renderer to draw.
    void draw_frame() {
        const DrawList whole = app.draw_list();
        renderer->draw({.view = whole.view, .scene = whole.scene, .gpu_pick = whole.gpu_pick}, surface,
                       render::Quality::draft, &canvas);
    }

    const editor::ClickResult& answer() {
        EXPECT_TRUE(eventually([&] {
            draw_frame();
            glFinish();
            for (const draw::GpuAnswer& given : renderer->take_answers())
                app.handle(std::get<draw::GpuPicked>(given));
            return !app.context().picker.gpu_request();
        }));
        return app.context().picker.last_click().value();
    }

    editor::Editor app;
    render::Surface surface;
    render::RenderTarget canvas{{.depth = true}};
};

TEST_F(GpuClicks, AgreeWithARayAtEveryDisplayScale) {
    std::mt19937 random{1};
    for (const double scale : {1.0, 1.25, 1.5, 2.0, 3.0}) {
        resize(scale);
        constexpr int clicks = 100;
        int disagreements = 0;
        for (int made = 0; made < clicks;) {
            const WindowPoint at{random() % 403, random() % 301};
            if (!app.context().picker.hit_under(at))
                continue;
            ++made;
            press_and_release(at);
            if (app.context().picker.gpu_request()) // Else it was on a handle.
                disagreements += answer().ray_agrees ? 0 : 1;
        }
        // The rasterizer rounds vertices to a fraction of a pixel, which moves a few edges past a center.
        EXPECT_LE(disagreements, clicks / 50) << "at a scale of " << scale;
    }
}

TEST_F(GpuClicks, AreAnsweredForTheViewThatWasDrawn) {
    resize(1);
    const WindowPoint on_crate = project(app.context().view(), Vec3{-2.2, 0.55, 2.6}).value();
    press_and_release(on_crate);
    draw_frame();
    app.handle(editor::Scrolled{{400, 0}, 8});
    const editor::ClickResult& click = answer();
    EXPECT_TRUE(click.ray_agrees);
    EXPECT_EQ(app.document().item(click.hit.value().object).name, "crate");
}

} // namespace
} // namespace raypick::test
