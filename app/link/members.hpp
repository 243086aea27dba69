/// The members of a link, each with a function that writes it and one that reads it.
///
/// A reader is given a scene as it opens, and leaves alone what the link lacks, so that older links open too.
/// It throws `Error` or `LinkJson::exception` for a value that it cannot use.
#pragma once

#include "editor/editor.hpp"

#include <nlohmann/json.hpp>

namespace raypick::editor {

using LinkJson = nlohmann::ordered_json;

/// The objects, the segment, the sections, the camera and the poses. Writing throws `Error` for a scene that
/// a link cannot hold.
void write_scene(const OpenDocument& document, LinkJson& link);
void read_scene(OpenDocument& document, const LinkJson& link);

void write_selection(const OpenDocument& document, LinkJson& link);
void read_selection(OpenDocument& document, const LinkJson& link);

void write_click(Picker& picker, const OpenDocument& document, LinkJson& link);
void read_click(const EditContext& context, const LinkJson& link);

void write_settings(const PickSettings& settings, LinkJson& link);
[[nodiscard]] PickSettings read_settings(const LinkJson& link);

/// The chosen tool, the open tab, and what the Mistakes tab shows. Writing throws `Error` for a measurement.
void write_tools(const Editor& editor, LinkJson& link);
void read_tools(Editor& editor, const LinkJson& link);

} // namespace raypick::editor
