#include "editor/content.hpp"

#include "editor/palette.hpp"

#include <utility>

namespace raypick::editor {
namespace {

io::DocumentObject written(const Item& item) {
    return {item.name, *item.geometry, item.placement, item.color, item.visibility};
}

/// Whether the scene's object can stay, with at most a new transform and visibility.
bool same_build(const Item& a, const Item& b) {
    return a.geometry == b.geometry && a.name == b.name && a.color == b.color;
}

} // namespace

Content::Content(io::LoadedScene loaded)
    : header_{std::move(loaded.document)}, scene_{std::move(loaded.scene)}, cache_{std::move(loaded.cache)} {
    std::vector<io::DocumentObject> objects = std::exchange(header_.objects, {});
    for (std::size_t i = 0; i < objects.size(); ++i) {
        io::DocumentObject& object = objects[i];
        Item item{std::move(object.name), std::make_shared<const io::Geometry>(std::move(object.geometry)),
                  object.placement, object.color, object.visibility};
        entries_.emplace_hint(entries_.end(), loaded.ids[i],
                              Entry{std::move(item), std::move(loaded.colors[i])});
    }
}

Color Content::color_of(ObjectId id, std::uint32_t part) const {
    const Entry& entry = entries_.at(id);
    const std::optional<io::Color>& color = entry.colors.at(part);
    if (!color)
        return std::holds_alternative<Plane>(*entry.item.geometry) ? palette::plane : palette::surface;
    return {static_cast<float>(color->red), static_cast<float>(color->green), static_cast<float>(color->blue),
            static_cast<float>(color->alpha)};
}

const Content::Index& Content::index() const {
    if (index_)
        return *index_;
    Index made;
    for (const auto& [id, entry] : entries_) {
        made.all.push_back(id);
        if (std::holds_alternative<Plane>(*entry.item.geometry))
            made.planes.push_back(id);
        for (const Part& part : scene_.object(id).parts) {
            if (const auto* mesh = std::get_if<Mesh>(&part.shape))
                made.triangles += mesh->triangle_count();
            made.has_wires |=
                std::holds_alternative<Lines>(part.shape) || std::holds_alternative<Points>(part.shape);
        }
    }
    return index_.emplace(std::move(made));
}

io::BuiltObject Content::build(const Item& item) {
    return io::build_object(written(item), header_.folder, cache_);
}

std::optional<Item> Content::exchange(ObjectId id, std::optional<Item> item) {
    const auto found = entries_.find(id);
    std::optional<Item> before;
    if (found != entries_.end())
        before = found->second.item;

    if (item && before && same_build(*item, *before)) {
        scene_.set_transform(id, io::to_transform(item->placement));
        if (item->visibility != before->visibility)
            scene_.set_visibility(id, item->visibility);
        found->second.item = std::move(*item);
    } else if (item) {
        io::BuiltObject built = build(*item);
        scene_.put(id, std::move(built.object));
        entries_.insert_or_assign(id, Entry{std::move(*item), std::move(built.colors)});
    } else if (before) {
        scene_.remove(id);
        entries_.erase(found);
    }
    if (item.has_value() != before.has_value())
        index_.reset();
    ++revision_;
    ++edits_;
    return before;
}

ObjectId Content::add(Item item) {
    io::BuiltObject built = build(item);
    const ObjectId id = scene_.add(std::move(built.object));
    entries_.emplace(id, Entry{std::move(item), std::move(built.colors)});
    open_.items.emplace(id, std::nullopt);
    index_.reset();
    ++revision_;
    ++edits_;
    return id;
}

// A step keeps the first state that it is told of, however many times a drag changes the thing.
void Content::replace(ObjectId id, Item item) {
    open_.items.try_emplace(id, exchange(id, std::move(item)));
}

void Content::remove(ObjectId id) {
    open_.items.try_emplace(id, exchange(id, std::nullopt));
}

void Content::set_segment(const std::optional<Segment>& segment) {
    if (!open_.segment)
        open_.segment.emplace(header_.ray);
    header_.ray = segment;
    ++edits_;
}

void Content::set_sections(std::vector<Plane> sections) {
    std::vector<Plane> before{scene_.sections().begin(), scene_.sections().end()};
    scene_.set_sections(std::move(sections));
    if (!open_.sections)
        open_.sections = std::move(before);
    ++revision_;
    ++edits_;
}

Content::Step Content::apply(Step step) {
    for (auto& [id, item] : step.items)
        item = exchange(id, std::move(item));
    if (step.segment)
        std::swap(*step.segment, header_.ray);
    if (step.sections) {
        std::vector<Plane> now{scene_.sections().begin(), scene_.sections().end()};
        scene_.set_sections(std::exchange(*step.sections, std::move(now)));
        ++revision_;
    }
    ++edits_;
    return step;
}

void Content::commit() {
    if (open_.empty())
        return;
    open_.version = version_;
    version_ = {edits_, open_.changes_scene() ? edits_ : version_.scene};
    done_.push_back(std::exchange(open_, {}));
    undone_.clear();
}

void Content::cancel() {
    if (!open_.empty())
        apply(std::exchange(open_, {}));
}

bool Content::travel(std::vector<Step>& from, std::vector<Step>& to) {
    commit();
    if (from.empty())
        return false;
    to.push_back(apply(std::move(from.back())));
    from.pop_back();
    std::swap(to.back().version, version_);
    return true;
}

bool Content::undo() {
    return travel(done_, undone_);
}

bool Content::redo() {
    return travel(undone_, done_);
}

bool Content::modified() const {
    return !open_.empty() || version_.whole != saved_.whole;
}

bool Content::scene_modified() const {
    return open_.changes_scene() || version_.scene != saved_.scene;
}

void Content::mark_saved() {
    commit();
    saved_ = version_;
}

io::Document Content::document() const {
    io::Document result = header_;
    result.sections.assign(scene_.sections().begin(), scene_.sections().end());
    result.objects.reserve(entries_.size());
    for (const auto& [id, entry] : entries_)
        result.objects.push_back(written(entry.item));
    return result;
}

void Content::install(const io::Trees& trees) {
    trees.install(scene_);
    trees.install(cache_);
    ++revision_;
}

} // namespace raypick::editor
