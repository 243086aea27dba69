/// Everything in `raypick::core`.
#pragma once

#include <raypick/camera/navigation.hpp>
#include <raypick/error.hpp>
#include <raypick/explain/explain.hpp>
#include <raypick/interact/gizmo.hpp>
#include <raypick/interact/pointer.hpp>
#include <raypick/mesh/generators.hpp>
#include <raypick/mesh/tree_builder.hpp>
#include <raypick/picking/batch.hpp>
#include <raypick/picking/cast.hpp>
#include <raypick/picking/cone.hpp>
#include <raypick/picking/contains.hpp>
#include <raypick/picking/drag.hpp>
#include <raypick/picking/intersect.hpp>
#include <raypick/picking/nearby.hpp>
#include <raypick/picking/opacity.hpp>
#include <raypick/picking/pick.hpp>
#include <raypick/picking/select.hpp>
#include <raypick/picking/trace.hpp>
#include <raypick/version.hpp>
