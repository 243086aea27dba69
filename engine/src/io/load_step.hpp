/// Reports the progress of a load, and stops it when it is cancelled.
#pragma once

#include <raypick/io/model.hpp>

#include <utility>

namespace raypick::io {

inline void stop_if_cancelled(const BuildOptions& options) {
    if (options.cancel != nullptr && options.cancel->load())
        throw Cancelled{};
}

/// One step of a load, which covers a range of the progress bar.
class LoadStep {
public:
    LoadStep(const LoadOptions& options, std::string name, double from = 0, double to = 1)
        : options_{&options}, name_{std::move(name)}, from_{from}, to_{to} {}

    /// Tells how much of this step is done. Throws `Cancelled` once that is asked for.
    void report(double fraction) const {
        stop_if_cancelled(options_->build);
        if (options_->progress)
            options_->progress({name_, whole(fraction)});
    }

    void report(std::size_t done, std::size_t total) const {
        report(total == 0 ? 1.0 : static_cast<double>(done) / static_cast<double>(total));
    }

    [[nodiscard]] LoadStep slice(double from, double to) const {
        return {*options_, name_, whole(from), whole(to)};
    }
    [[nodiscard]] Appearances appearances() const { return options_->appearances; }
    [[nodiscard]] const BuildOptions& build() const { return options_->build; }

    void vet_for_assimp(const std::filesystem::path& path) const {
        if (options_->vet_assimp_model)
            options_->vet_assimp_model(path);
    }

    /// Throws `Error` unless the load may leave the surface solid.
    void allow_undecoded_cut_out(const std::string& cause) const {
        if (!options_->allow_undecoded_cut_out)
            throw Error{cause + "; LoadOptions::allow_undecoded_cut_out loads it with no holes"};
        options_->allow_undecoded_cut_out(cause);
    }

private:
    [[nodiscard]] double whole(double fraction) const {
        const double value = from_ + (to_ - from_) * fraction;
        return fraction < 1 && value < to_ ? value : to_;
    }

    const LoadOptions* options_;
    std::string name_;
    double from_;
    double to_;
};

} // namespace raypick::io
