/// Each command writes its answer to standard output, or throws `Error`. A new one is a file, a line
/// here, and its options in `add_commands` in arguments.cpp.
#pragma once

#include "cli/arguments.hpp"
#include "report/json.hpp"

namespace raypick::cli {

using report::Json;

void run_cast(const Arguments& arguments);
void run_pick(const Arguments& arguments);
void run_select(const Arguments& arguments);
void run_nearest(const Arguments& arguments);
void run_overlap(const Arguments& arguments);
void run_contains(const Arguments& arguments);
void run_diagnose(const Arguments& arguments);
void run_info(const Arguments& arguments);

} // namespace raypick::cli
