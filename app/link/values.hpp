/// The values that several members of a link are made of. Each reader checks what it is given.
#pragma once

#include "link/members.hpp"

namespace raypick::editor {

/// Throws `Error` with the name unless the number is in the range.
[[nodiscard]] double read_number(const LinkJson& json, std::string_view name, double least, double most);
/// The same for a place in a list of this size.
[[nodiscard]] std::uint32_t read_index(const LinkJson& json, std::string_view name, std::size_t size);

/// These are in the format of a scene file.
[[nodiscard]] LinkJson document_json(const io::Document& document);
[[nodiscard]] io::Document read_document_json(const LinkJson& json);
[[nodiscard]] LinkJson camera_json(const Camera& camera);
[[nodiscard]] Camera read_camera_json(const LinkJson& json);

/// An object's name, followed by a part's number if it is a part.
[[nodiscard]] LinkJson ref_json(const OpenDocument& document, const draw::ObjectRef& ref);
[[nodiscard]] draw::ObjectRef read_ref(const OpenDocument& document, const LinkJson& json);

[[nodiscard]] LinkJson poses_json(const OpenDocument& document, const Poses& poses);
void read_poses(OpenDocument& document, const LinkJson& json);

[[nodiscard]] std::optional<ObjectId> object_named(const OpenDocument& document, std::string_view name);

} // namespace raypick::editor
