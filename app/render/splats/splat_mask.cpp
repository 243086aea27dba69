#include "render/splats/splat_mask.hpp"

namespace raypick::render {

void SplatMask::draw(const Instance& instance, const SplatOrder* order, std::size_t count,
                     const RenderView& eye) {
    covered_.begin(eye.size);
    set_scissor(eye.viewport);
    clear_target();
    set_state(Blend::screen, DepthUse::ignore);
    drawer_.draw(instance, order, {0, count}, eye);
}

void SplatMask::cover(const Instance& instance, double share, const RenderView& eye) {
    const std::size_t count = splats_drawn(instance, share);
    if (silhouette_ && silhouette_->instance == &instance && silhouette_->eye == eye &&
        silhouette_->count >= count)
        return;
    silhouette_ = Silhouette{&instance, count, eye};
    draw(instance, nullptr, count, eye);
}

void SplatMask::cover(const Instance& instance, const SplatOrder& chosen, const RenderView& eye) {
    forget();
    draw(instance, &chosen, chosen.count, eye);
}

void SplatMask::paint(const Vec4& shown, const Vec4& hidden, const RenderView& eye) {
    bind_texture(TextureUnit::picture, covered_.color());
    painter_.use()
        .set("shown", shown)
        .set("hidden", hidden)
        .set("silhouette", silhouette_.has_value())
        .cover(eye.viewport);
}

} // namespace raypick::render
