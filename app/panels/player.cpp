#include "panels/sections.hpp"

#include "editor/document/animation.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace raypick::panels {
namespace {

void animation_list(const EditContext& context, ObjectId id, std::optional<std::uint32_t> current) {
    editor::OpenDocument& document = context.document;
    const std::vector<io::Animation>& animations = document.model(id)->animations;
    const std::size_t lines = animations.size() + 1;
    const float height = px(list_line_height) * std::min(static_cast<float>(lines), 4.5F);
    scrolling_list("animations", lines, height, [&](std::size_t line) {
        const auto index = static_cast<std::uint32_t>(line);
        if (index == animations.size()) {
            if (list_line("No animation", "", !current))
                context.attempt([&] { choose_animation(document, id, std::nullopt); });
        } else if (const auto& [name, duration] = animations[index];
                   list_line(name.empty() ? fmt::format("Animation {}", index) : name,
                             fmt::format("{:.2f} s", duration), current == index)) {
            context.attempt([&] { choose_animation(document, id, index); });
        }
    });
}

} // namespace

void animation_player(const EditContext& context) {
    editor::OpenDocument& document = context.document;
    const std::optional<ObjectId> id = player_model(document);
    if (!id)
        return;
    const io::Playback playback = document.playback(*id);
    const auto current = io::find_animation(*document.model(*id), playback);
    rule();
    heading("Animation of " + document.item(*id).name);
    animation_list(context, *id, current);

    if (button(is_playing(document) ? "Pause" : "Play", 0, 4))
        context.attempt([&] { toggle_playing(document); });
    tooltip("Key: Space. You can pick while it plays.");
    ImGui::SameLine();
    const double end = current ? document.model(*id)->animations[*current].duration : 0;
    double time = std::clamp(playback.time.value_or(0), 0.0, end);
    ImGui::BeginDisabled(!current);
    if (slider("##time", time, 0, end, "%.2f s")) {
        document.playing = false;
        context.attempt([&] { set_time(document, *id, time); });
    }
    ImGui::EndDisabled();
}

} // namespace raypick::panels
