/// Everything that one frame shows, in world space. The editor fills it in; the renderer draws it.
///
/// Sizes on screen are window units at an interface scale of 1.
#pragma once

#include <raypick/camera/view.hpp>
#include <raypick/io/appearance.hpp>
#include <raypick/io/material_pose.hpp>
#include <raypick/picking/options.hpp>
#include <raypick/scene/scene.hpp>

#include <glm/vec2.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace raypick::draw {

/// sRGB from 0 to 1, as a color picker shows it. Alpha is not premultiplied.
struct Color {
    float red = 1;
    float green = 1;
    float blue = 1;
    float alpha = 1;

    friend bool operator==(const Color&, const Color&) = default;
};

/// The visible objects, lit, drawn as their roles say and cut by the scene's sections. A billboard is a whole
/// rectangle. A plane has no size to be drawn at, so it is only in the ID buffer; give it a `PlanePatch`.
struct SceneDrawing {
    /// Outlives the frame. May be null.
    const Scene* scene = nullptr;
    /// The objects and their colors are read again only when this or `scene` changes.
    std::uint64_t revision = 0;
    /// An alpha under 1 makes a part translucent. If empty, all is gray.
    std::function<Color(ObjectId object, std::uint32_t part)> color_of{};
    /// A part's textures, vertex colors and cut-outs, which take the place of `color_of`; or null. It must
    /// fit the part's shape, and is known again by its address. Poses come from the meshes themselves.
    std::function<std::shared_ptr<const io::Appearance>(ObjectId object, std::uint32_t part)> appearance_of{};
    /// For such an object `color_of` holds all the same, and an appearance gives only its alpha.
    std::function<bool(ObjectId object)> has_own_color{};
    /// Whether the edges of the meshes' triangles are drawn on their surfaces.
    bool wireframe = false;
    /// What an animation makes of the material of a part's appearance, or null.
    std::function<const io::MaterialPose*(ObjectId object, std::uint32_t part)> material_pose_of{};
    /// For an empty part that an animation may show, the shape to keep ready; or null.
    std::function<const Shape*(ObjectId object, std::uint32_t part)> hidden_shape_of{};
};

/// One part of an object, or all of it.
struct ObjectRef {
    ObjectId object{};
    std::optional<std::uint32_t> part;

    friend bool operator==(const ObjectRef&, const ObjectRef&) = default;
};

/// Triangles of one mesh part of the scene, or some of a part's splats, tinted as selected.
struct SelectedFaces {
    ObjectId object{};
    std::uint32_t part = 0;
    /// Polygon or splat numbers, in any order.
    std::vector<std::uint32_t> faces;
};

struct SelectionDrawing {
    /// Outlives the frame, as does `faces`. Both may be null.
    const std::vector<ObjectRef>* outlined = nullptr;
    const std::vector<SelectedFaces>* faces = nullptr;
    /// Both are read again only when this or the scene's revision changes.
    std::uint64_t revision = 0;
};

/// How the part of a thing that is behind a solid surface is drawn.
enum class Behind {
    dimmed,
    hidden,
    shown, ///< as if nothing were in front
};

enum class SizeIn { world, screen };

/// A lit sphere: a handle or a marker.
struct Ball {
    Vec3 center{0, 0, 0};
    double radius = 1;
    SizeIn unit = SizeIn::world;
    Color color{};
    /// From 0 to 1: brightens it and rings it with light, as for hover.
    float glow = 0;
    Behind behind = Behind::dimmed;
};

/// A lit arrowhead.
struct Cone {
    Vec3 tip{0, 0, 0};
    /// From the base toward the tip, of any length.
    Vec3 direction{0, 1, 0};
    double length = 1;
    double radius = 0.3;
    SizeIn unit = SizeIn::world;
    Color color{};
    float glow = 0;
    Behind behind = Behind::dimmed;
};

enum class Stroke { solid, dashed };

/// Of constant width on screen, with round ends, so one of no length is a dot. The camera's near and far
/// planes do not cut it, nor any other helper; what is behind the eye is cut off.
struct Line {
    Vec3 from{0, 0, 0};
    Vec3 to{0, 0, 0};
    Color color{};
    float width = 2;
    Stroke stroke = Stroke::solid;
    Behind behind = Behind::dimmed;
};

/// Unlit, two-sided and translucent by its color's alpha. It wins over a surface that it lies on.
struct Fill {
    Triangle triangle;
    Color color{};
    Behind behind = Behind::hidden;
};

/// A translucent, ruled square of a plane, with a rim. Its alpha is that of the fill; 0.2 looks well.
struct PlanePatch {
    /// The patch is centered on the plane's point.
    Plane plane;
    double half_size = 5;
    Color color{};
    /// From 0 to 1: brightens fill and rim, as for hover or selection.
    float glow = 0;
    /// Whether the scene's sections cut it.
    bool sectioned = true;
    /// Whether it shows through the scene's surfaces, as an overlay does.
    bool on_top = false;
};

/// The picture of an inset, with its helpers but not its labels, on a parallelogram in the world. It is unlit
/// and two-sided, and the helpers that lie in it or behind it still show.
struct InsetPicture {
    /// A place in `DrawList::insets`.
    std::size_t inset = 0;
    Vec3 top_left{0, 0, 0};
    Vec3 top_right{1, 0, 0};
    Vec3 bottom_left{0, -1, 0};
    float opacity = 0.9F;
};

/// An endless ground grid that fades with distance. Its spacing follows the zoom, in powers of ten.
struct Grid {
    /// A point of its plane.
    Vec3 point{0, 0, 0};
    /// The world axis nearest to this is its normal.
    Vec3 up{0, 1, 0};
    /// What the camera looks at: spacing and fading are judged there.
    Vec3 focus{0, 0, 0};
};

/// Text on a dark pill, over the picture and under the panels. It keeps clear of balls, lines and
/// other labels.
struct Label {
    Vec3 point{0, 0, 0};
    std::string text;
    Color color{};
    /// It stands beside a ball of this radius around `point`.
    double clearance = 0;
    SizeIn unit = SizeIn::screen;
    /// The direction on the screen in which it stands if there is room, with y down.
    glm::dvec2 side{1, -1};
};

/// A selection rectangle or lasso, or any other mark on the screen.
struct ScreenPath {
    std::vector<WindowPoint> points;
    bool closed = true;
    Color color{};
    float width = 1.5F;
    Stroke stroke = Stroke::solid;
    /// Of the inside of a closed path, by the even-odd rule.
    Color fill{0, 0, 0, 0};
};

/// What takes the place of the lit scene. Helpers are drawn over it all the same.
enum class IdDisplay {
    off,
    objects,       ///< the ID buffer, a color to each part
    faces,         ///< the ID buffer, a color to each triangle
    disagreements, ///< the ID buffer, dim, with the pixels marked where ray picking answers otherwise
};

struct GpuPickRequest {
    /// Each number is answered once, by a `GpuPicked` event, however many frames carry it. A later request
    /// does not cancel an earlier one.
    std::uint64_t request = 0;
    WindowPoint at;
};

struct DrawList {
    /// Any camera, and any viewport within the window.
    View view{Camera{}, Viewport{}};
    SceneDrawing scene{};
    std::optional<ObjectRef> hovered{};
    SelectionDrawing selection{};

    std::optional<Grid> grid{};
    std::vector<PlanePatch> patches{};
    std::vector<Fill> fills{};
    std::vector<Line> lines{};
    std::vector<Ball> balls{};
    std::vector<Cone> cones{};
    std::vector<Label> labels{};
    std::vector<ScreenPath> paths{};

    /// The ID buffer holds the surfaces that a ray with these settings could hit.
    Layers layers{};
    Cull cull = Cull::none;
    IdDisplay id_display = IdDisplay::off;
    std::optional<GpuPickRequest> gpu_pick{};

    /// More views, each drawn in its own viewport over this one. Their own insets are not drawn, and their
    /// GPU picks are not answered.
    std::vector<DrawList> insets{};
    std::vector<InsetPicture> inset_pictures{};

    /// Whether this view, and none of its insets, is what shows there.
    [[nodiscard]] bool shows_at(WindowPoint at) const {
        const auto covers = [&](const DrawList& list) { return contains(list.view.viewport(), at); };
        return covers(*this) && std::none_of(insets.begin(), insets.end(), covers);
    }
};

} // namespace raypick::draw
