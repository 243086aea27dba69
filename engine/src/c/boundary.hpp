// What every function of the C interface does at its boundary: it checks pointers, constants and struct
// sizes, and turns exceptions into status codes.
#pragma once

#include <raypick/error.hpp>
#include <raypick/raypick.h>
#include <raypick/scene/scene.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstring>
#include <memory>
#include <new>
#include <span>
#include <string>
#include <string_view>

// NOLINTBEGIN(readability-identifier-naming): the C header names them.
struct raypick_mesh {
    raypick::Shape shape;
};

struct raypick_texture {
    std::shared_ptr<const raypick::AlphaTexture> texture;
};

struct raypick_scene {
    raypick::Scene scene;

    /// Id 0 is used up, so that it can mean "no object" while the engine's sentences name the same numbers.
    raypick_scene() { scene.remove(scene.add(raypick::Sphere{})); }
};
// NOLINTEND(readability-identifier-naming)

namespace raypick::c {

/// A mistake in the call itself, as opposed to its data.
class BadCall : public Error {
public:
    using Error::Error;
};

/// Keeps the message for `raypick_error_message`, and returns `status`.
raypick_status fail(raypick_status status, const char* message) noexcept;

/// With a closing NUL, and cut between characters if it is too long.
void copy_text(std::string_view text, std::span<char> to) noexcept;

template <typename Work>
raypick_status guarded(const Work& work) noexcept {
    try {
        work();
        return RAYPICK_OK;
    } catch (const BadCall& error) {
        return fail(RAYPICK_BAD_CALL, error.what());
    } catch (const Error& error) {
        return fail(RAYPICK_BAD_DATA, error.what());
    } catch (const std::bad_alloc&) {
        return fail(RAYPICK_NO_MEMORY, "there is not enough memory");
    } catch (const std::exception& error) {
        return fail(RAYPICK_FAILED, error.what());
    }
}

template <typename T>
T& required(T* pointer, const char* name) {
    if (pointer == nullptr)
        throw BadCall{std::string{name} + " is null"};
    return *pointer;
}

/// Refuses a count that no index could address, before anything is sized by it.
std::size_t checked_count(std::size_t count, const char* name);

/// An array that may be null only when it is empty.
template <typename T>
std::span<T> array_of(T* first, std::size_t count, const char* name) {
    return count == 0 ? std::span<T>{} : std::span{&required(first, name), count};
}

/// What a constant of the C header stands for. `values` are in the order of the constants, from 0.
template <typename Value, std::size_t size>
Value constant(const std::array<Value, size>& values, std::int32_t given, const char* name,
               const char* family) {
    if (given < 0 || static_cast<std::size_t>(given) >= size)
        throw BadCall{std::string{name} + " is " + std::to_string(given) + ", which is no " + family +
                      " constant"};
    return values[given];
}

/// The size that a struct had in the first release that had it. Its later members are zero for such a caller.
template <typename Struct>
inline constexpr std::size_t first_size = sizeof(Struct);
template <>
inline constexpr std::size_t first_size<raypick_mesh_desc> = offsetof(raypick_mesh_desc, face_sizes);
template <>
inline constexpr std::size_t first_size<raypick_ray> = offsetof(raypick_ray, near_distance);
template <>
inline constexpr std::size_t first_size<raypick_options> = offsetof(raypick_options, cull_by_material);
template <>
inline constexpr std::size_t first_size<raypick_hit> = offsetof(raypick_hit, part);
template <>
inline constexpr std::size_t first_size<raypick_explanation> = offsetof(raypick_explanation, gap_degrees);

/// The caller's `sizeof`. The struct is only ever touched as that many bytes, since it may be shorter than
/// ours.
template <typename Struct>
std::size_t checked_size(const Struct* given, const char* name) {
    constexpr std::size_t max_size = 4096;
    if (given == nullptr)
        throw BadCall{std::string{name} + " is null"};
    std::size_t size = 0;
    std::memcpy(&size, given, sizeof size);
    if (size != first_size<Struct> && (size < sizeof(Struct) || size > max_size))
        throw BadCall{std::string{name} + "->struct_size is " + std::to_string(size) +
                      "; set it to the struct's sizeof, " + std::to_string(sizeof(Struct))};
    return size;
}

/// A caller with a newer header may pass a longer struct, if it leaves the members that we lack at zero.
template <typename Struct>
Struct input(const Struct* first, const char* name, std::size_t index = 0) {
    const std::size_t size = checked_size(first, name);
    const std::span bytes{reinterpret_cast<const char*>(first) + index * size, size};
    Struct result{};
    std::memcpy(&result, bytes.data(), std::min(size, sizeof result));
    bool is_newer = std::ranges::any_of(bytes.subspan(std::min(size, sizeof result)),
                                        [](char byte) { return byte != 0; });
    if constexpr (requires { result.reserved; })
        is_newer = is_newer || result.reserved != 0;
    if (is_newer)
        throw BadCall{std::string{name} +
                      " sets a reserved member, or one that this version of raypick lacks"};
    return result;
}

/// The caller's room for results that start with `struct_size`. It is checked before any work is done.
template <typename Struct>
class Output {
public:
    Output(Struct* first, const char* name, std::size_t capacity = 1)
        : first_{reinterpret_cast<char*>(first)}, size_{capacity == 0 ? 0 : checked_size(first, name)} {}

    /// Members that we lack become zero, and those that the caller lacks are left out.
    void write(Struct result, std::size_t index = 0) const {
        const std::size_t shared = std::min(size_, sizeof result);
        result.struct_size = size_;
        std::memcpy(first_ + index * size_, &result, shared);
        std::memset(first_ + index * size_ + shared, 0, size_ - shared);
    }

private:
    char* first_;
    std::size_t size_;
};

/// Gives the caller a new handle to the shape that `make` returns.
template <typename Make>
raypick_status give_shape(raypick_shape** handle, const Make& make) noexcept {
    return guarded([&] {
        raypick_shape*& made = required(handle, "the pointer for the new shape");
        made = std::make_unique<raypick_shape>(raypick_shape{make()}).release();
    });
}

inline raypick_object to_c(ObjectId id) {
    return static_cast<raypick_object>(id);
}

/// Throws `Error` for one that is not in the scene.
ObjectId object_id(const Scene& scene, raypick_object object);

} // namespace raypick::c
