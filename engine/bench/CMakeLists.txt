raypick_target(raypick_bench PROGRAM .)
raypick_data_paths(raypick_bench)
set_target_properties(raypick_bench PROPERTIES OUTPUT_NAME raypick-bench)
target_include_directories(raypick_bench PRIVATE ../src)
target_link_libraries(raypick_bench PRIVATE
  raypick::io embree hwy::hwy CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)
