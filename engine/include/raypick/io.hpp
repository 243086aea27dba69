/// All of `raypick::io`: scene files and model import.
#pragma once

#include <raypick/io/appearance.hpp>
#include <raypick/io/document.hpp>
#include <raypick/io/limits.hpp>
#include <raypick/io/load.hpp>
#include <raypick/io/material_pose.hpp>
#include <raypick/io/model.hpp>
#include <raypick/io/parts.hpp>
#include <raypick/io/ray_list.hpp>
#include <raypick/io/scene_file.hpp>
#include <raypick/io/trees.hpp>
#include <raypick/io/utf8.hpp>
