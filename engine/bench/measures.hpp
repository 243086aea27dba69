// The benchmark's measures. A new one is a file, a line here and a line in `measures` in main.cpp.
#pragma once

#include "subject.hpp"
#include "timing.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace raypick::bench {

/// The line that `--json` prints.
using Figures = nlohmann::ordered_json;

/// Prints its rows and adds its keys. Throws `Error` if it meets a wrong answer.
using Measure = void(const Subject& subject, Figures& figures);

Measure measure_rays;
Measure measure_instances;
Measure measure_batches;
Measure measure_build;
Measure measure_first_pick;
Measure measure_move_and_pick;
Measure measure_move_all;
Measure measure_sculpt;
Measure measure_pose;
Measure measure_cut_outs;
Measure measure_editor_queries;
Measure measure_nearest;
Measure measure_slowest;
Measure measure_growth;

/// `scan` is a file of Gaussian splats, or how many to generate.
void measure_splats(const std::string& scan, unsigned threads, Figures& figures);

} // namespace raypick::bench
