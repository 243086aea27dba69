#include "render/splats/splat_median.hpp"

namespace raypick::render {

void SplatMedian::draw(const Instance& instance, const RenderView& eye, RenderTarget& ids) {
    const SplatOrder& order = sorter_.order(instance, instance.splats()->size(), eye);
    const int count = static_cast<int>(order.count);
    const auto begin = [&](RenderTarget& target, Blend blend, DepthUse depth) {
        target.begin(eye.size);
        set_scissor(eye.viewport);
        set_state(blend, depth);
    };
    begin(ranks_, Blend::off, DepthUse::ignore);
    constexpr std::array<GLuint, 4> zeros{};
    glClearBufferuiv(GL_COLOR, 0, zeros.data());

    // The search spans more ranks than there are, so a pixel that never passes one half ends on no splat.
    int stride = 1;
    while (5 * stride <= count)
        stride *= 5;
    for (; stride > 0; stride /= 5) {
        begin(opacities_, Blend::screen, DepthUse::ignore);
        clear_target();
        bind_texture(TextureUnit::mask, ranks_.color());
        search_.use().set("count", count).set("stride", stride);
        search_.draw(instance, &order, {0, order.count}, eye);

        begin(next_ranks_, Blend::off, DepthUse::ignore);
        bind_texture(TextureUnit::picture, opacities_.color());
        narrow_.use().set("stride", stride).cover(eye.viewport);
        std::swap(ranks_, next_ranks_);
    }

    begin(ids, Blend::off, DepthUse::test_and_write);
    bind_texture(TextureUnit::mask, ranks_.color());
    found_.use().set("count", count).set("id", static_cast<int>(instance.id));
    found_.draw(instance, &order, {0, order.count}, eye);
}

} // namespace raypick::render
