/// Loading a scene in the background, and then building its BVHs while it is already being picked.
#pragma once

#include "editor/document/open_document.hpp"
#include "editor/files/job.hpp"
#include "editor/files/splat_trees.hpp"
#include "editor/notifications.hpp"

namespace raypick::editor {

enum class Wait { no, yes };

struct ModelToAdd {
    std::filesystem::path path;
    io::Model model;
};

struct Loaded {
    std::variant<ModelToAdd, OpenDocument> result;
    io::Warnings warnings;
    /// Why some surfaces that should have holes were loaded solid.
    std::vector<std::string> undecoded_cut_outs;
};

/// At most one load and one build run. Cancelling never blocks, and a cancelled result is never taken in.
class Loader {
public:
    Loader(PlatformServices services, Notifications& notifications)
        : services_{std::move(services)}, notifications_{notifications} {}

    void load(const Source& source, const Viewport& viewport, const io::Playback& playback);
    /// Its BVHs are built with it, since the open scene is in use meanwhile.
    void load_model(const std::filesystem::path& path);
    /// The result of a load that has ended well. A failure becomes a message.
    [[nodiscard]] std::optional<Loaded> take_loaded(Wait wait);

    void build_trees(OpenDocument& document);
    /// Puts in the BVHs of a build that has ended, which was for this document.
    void take_trees(OpenDocument& document, Wait wait);

    /// Null while there is none.
    [[nodiscard]] Job* loading() const { return loading_.get(); }
    [[nodiscard]] Job* building() const { return building_.get(); }
    /// Whether `take_trees` has more to come, from a job or from its own steps.
    [[nodiscard]] bool is_building() const { return building_ || stepping_; }
    void cancel_load() { abandon(loading_); }
    /// Picks then go on by scanning.
    void cancel_build() {
        abandon(building_);
        stepping_.reset();
    }

private:
    void abandon(std::unique_ptr<Job>& job);
    void start_building(OpenDocument& document, io::Trees trees);

    PlatformServices services_;
    Notifications& notifications_;
    /// Each is shared with the job that fills it in, and read once that is done.
    std::shared_ptr<Loaded> loaded_;
    std::shared_ptr<io::Trees> trees_;
    std::unique_ptr<Job> loading_;
    std::unique_ptr<Job> building_;
    /// With no threads a job holds everything up, so splats, which come by the million, get their BVHs in
    /// steps.
    std::optional<SplatTrees> stepping_;
    /// These are cancelled but have not yet stopped: a reader may be deep in a file.
    std::vector<std::unique_ptr<Job>> stopping_;
};

} // namespace raypick::editor
