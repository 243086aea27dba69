#include "editor/files/loader.hpp"

namespace raypick::editor {
namespace {

/// The load goes on, and the user is asked once it has ended.
void note_undecoded_cut_outs(io::LoadOptions& options, Loaded& loaded) {
    options.allow_undecoded_cut_out = [&loaded](const std::string& cause) {
        loaded.undecoded_cut_outs.push_back(cause);
    };
}

} // namespace

void Loader::abandon(std::unique_ptr<Job>& job) {
    if (!job)
        return;
    job->cancel();
    stopping_.push_back(std::move(job));
}

void Loader::load(const Source& source, const Viewport& viewport, const io::Playback& playback) {
    cancel_load();
    loaded_ = std::make_shared<Loaded>();
    auto work = [source, viewport, playback, loaded = loaded_](io::LoadOptions options) {
        options.build.tree = Tree::skip;
        note_undecoded_cut_outs(options, *loaded);
        loaded->result.emplace<OpenDocument>(
            load_document(source, viewport, playback, options, &loaded->warnings));
    };
    loading_ = std::make_unique<Job>(services_, "Opening " + name_of(source), std::move(work));
}

void Loader::load_model(const std::filesystem::path& path) {
    cancel_load();
    loaded_ = std::make_shared<Loaded>();
    auto work = [path, loaded = loaded_](io::LoadOptions options) {
        options.appearances = io::Appearances::read;
        note_undecoded_cut_outs(options, *loaded);
        io::Model model = io::read_model(path, options);
        loaded->warnings = model.warnings;
        loaded->result = ModelToAdd{path, std::move(model)};
    };
    loading_ = std::make_unique<Job>(services_, "Adding " + name_of(path), std::move(work));
}

std::optional<Loaded> Loader::take_loaded(Wait wait) {
    std::erase_if(stopping_, [](const std::unique_ptr<Job>& job) { return job->done(); });
    if (loading_ && loading_->cancelled())
        cancel_load();
    if (!loading_ || (wait == Wait::no && !loading_->done()))
        return std::nullopt;
    const auto failure = std::exchange(loading_, nullptr)->wait();
    if (!failure)
        return std::move(*loaded_);
    notifications_.tell(Severity::error, *failure);
    return std::nullopt;
}

void Loader::build_trees(OpenDocument& document) {
    cancel_build();
    if (services_.progress_inline && document.splat_count() > 0) {
        stepping_.emplace();
        document.scanning = true;
    } else {
        start_building(document, io::Trees{document.scene(), document.cache()});
    }
}

void Loader::start_building(OpenDocument& document, io::Trees trees) {
    trees_ = std::make_shared<io::Trees>(std::move(trees));
    document.scanning = !trees_->empty();
    if (document.scanning)
        building_ = std::make_unique<Job>(
            services_, "Building trees",
            [noted = trees_](const io::LoadOptions& options) { noted->build(options); });
}

void Loader::take_trees(OpenDocument& document, Wait wait) {
    while (stepping_ && stepping_->step(document))
        if (wait == Wait::no)
            return;
    if (std::exchange(stepping_, std::nullopt))
        start_building(document, io::Trees{document.scene()});
    if (building_ && building_->cancelled())
        cancel_build();
    if (!building_ || (wait == Wait::no && !building_->done()))
        return;
    if (const auto failure = std::exchange(building_, nullptr)->wait()) {
        notifications_.tell(Severity::warning, *failure + "; picks will scan every triangle");
        return;
    }
    document.install(*std::exchange(trees_, nullptr));
    document.scanning = false;
}

} // namespace raypick::editor
