"""cast.py LIBRARY: casts a ray at a triangle, through raypick's C interface."""

import sys
from ctypes import CDLL, Structure, addressof, byref, sizeof
from ctypes import c_char_p, c_double, c_float, c_int32, c_int64, c_size_t, c_uint32, c_uint64, c_void_p

FLOAT32 = 1


class Buffer(Structure):
    _fields_ = [("data", c_void_p), ("type", c_int32), ("stride", c_uint32)]


class MeshDesc(Structure):
    _fields_ = [("struct_size", c_size_t), ("positions", Buffer), ("vertex_count", c_size_t),
                ("indices", Buffer), ("index_count", c_size_t), ("uvs", Buffer),
                ("joints", Buffer), ("weights", Buffer), ("joints_per_vertex", c_size_t),
                ("morph_targets", c_void_p), ("morph_target_count", c_size_t), ("threads", c_size_t),
                ("face_sizes", Buffer), ("face_count", c_size_t),
                ("skip_tree", c_int32), ("reserved", c_int32)]


class Ray(Structure):
    _fields_ = [("struct_size", c_size_t), ("origin", c_double * 3), ("direction", c_double * 3),
                ("length", c_double), ("near_distance", c_double),
                ("departed", c_uint64), ("departure", c_double * 8)]


class Hit(Structure):
    _fields_ = [("struct_size", c_size_t), ("object", c_uint64), ("tag", c_uint64), ("distance", c_double),
                ("point", c_double * 3), ("normal", c_double * 3), ("barycentric", c_double * 3),
                ("uv", c_double * 2), ("triangle", c_uint32), ("corners", c_uint32 * 3),
                ("joint", c_int32), ("front", c_int32), ("part", c_uint32), ("element", c_int32),
                ("face", c_int64), ("vertex", c_int64), ("segment", c_int64), ("billboard", c_int64),
                ("edge_start", c_double * 3), ("edge_end", c_double * 3)]


raypick = CDLL(sys.argv[1])
raypick.raypick_error_message.restype = c_char_p


def check(status: int) -> None:
    if status != 0:
        raise RuntimeError(raypick.raypick_error_message().decode())


positions = (c_float * 9)(0, 0, 0, 1, 0, 0, 0, 1, 0)
desc = MeshDesc(sizeof(MeshDesc), Buffer(addressof(positions), FLOAT32), vertex_count=3)
mesh, scene = c_void_p(), c_void_p()
check(raypick.raypick_mesh_create(byref(desc), byref(mesh)))
check(raypick.raypick_scene_create(byref(scene)))
check(raypick.raypick_scene_add(scene, mesh, None, c_uint64(4711), None))

ray, hit = Ray(sizeof(Ray), (0.25, 0.5, 5), (0, 0, -1)), Hit(sizeof(Hit))
check(raypick.raypick_cast(scene, byref(ray), None, byref(hit)))
print(f"hit {hit.tag} at {list(hit.point)}, front: {hit.front}" if hit.object else "no hit")
raypick.raypick_scene_destroy(scene)
raypick.raypick_mesh_destroy(mesh)
