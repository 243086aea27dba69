/// Reading and writing scene files. Each function throws `Error` with the file, the place and the cause.
#pragma once

#include <raypick/io/document.hpp>

namespace raypick::io {

struct ParsedDocument {
    Document document;
    Warnings warnings;
};

/// From the text of a scene file. Messages call it `source`.
[[nodiscard]] ParsedDocument parse_document(std::string_view text, std::string_view source = "scene");

/// From a scene file, or from a model file, which stands for a scene of one object named by the file's
/// stem. No model is opened yet.
[[nodiscard]] ParsedDocument read_document(const std::filesystem::path& path);

/// Whether `read_document` takes the path for a model, going by its extension.
[[nodiscard]] bool is_model_path(const std::filesystem::path& path);

/// The text of a scene file that parses to exactly this document.
[[nodiscard]] std::string to_text(const Document& document);

/// Whether a scene file holds comments, which no document keeps. False for a file that cannot be read.
[[nodiscard]] bool has_comments(const std::filesystem::path& path);

/// Replaces the file whole or, on failure, leaves it as it was. Relative model paths are rewritten to start
/// from the new file's folder. A model's path is refused, so that a save never destroys the model.
void write_document(const Document& document, const std::filesystem::path& path);

} // namespace raypick::io
