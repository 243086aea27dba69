"""contestant.py LIBRARY THREADS: times one library on the mesh in the working directory.

Each line of input names a job and its arrays, and is answered with the seconds that it took. The libraries
cannot share a process, since they need different versions of Embree.
"""

import importlib
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
# A job converts its input to what suits the library, and returns the call to time.
Jobs = dict[str, Callable[..., Callable[[], Any]]]


def raypick_jobs(raypick: Any, vertices: Floats, faces: NDArray[np.uint32], threads: int) -> Jobs:
    mesh = raypick.Mesh(vertices, faces)
    return {
        "cast": lambda origins, directions: lambda: mesh.cast(origins, directions, threads=threads),
        "nearest": lambda points: lambda: mesh.nearest(points, threads=threads),
        "signed": lambda points: lambda: mesh.signed_distance(points, threads=threads),
        "count": lambda origins, directions: lambda: np.bincount(mesh.cast_all(origins, directions).ray,
                                                                 minlength=len(origins)),
    }


def open3d_jobs(open3d: Any, vertices: Floats, faces: NDArray[np.uint32], threads: int) -> Jobs:
    # It has only floats, so it is given coordinates about the middle, as its users must.
    middle = (vertices.min(axis=0) + vertices.max(axis=0)) / 2
    scene = open3d.t.geometry.RaycastingScene()
    scene.add_triangles((vertices - middle).astype(np.float32), faces)

    def job(method: Any) -> Callable[..., Callable[[], Any]]:
        def prepare(points: Floats, *directions: Floats) -> Callable[[], Any]:
            tensor = open3d.core.Tensor(np.hstack([points - middle, *directions]).astype(np.float32))
            return lambda: method(tensor, nthreads=threads)
        return prepare

    return {"cast": job(scene.cast_rays), "nearest": job(scene.compute_closest_points),
            "signed": job(scene.compute_signed_distance),
            "count": job(lambda rays, nthreads: scene.count_intersections(rays, nthreads).numpy())}


def trimesh_jobs(trimesh: Any, vertices: Floats, faces: NDArray[np.uint32], threads: int) -> Jobs:
    middle = (vertices.min(axis=0) + vertices.max(axis=0)) / 2
    embree = trimesh.ray.ray_pyembree.RayMeshIntersector(trimesh.Trimesh(vertices - middle, faces, process=False))

    def cast(origins: Floats, directions: Floats) -> Callable[[], Any]:
        starts = origins - middle
        # This is its quickest call, which gives only the face.
        return lambda: embree.intersects_first(starts, directions)

    def count(origins: Floats, directions: Floats) -> Callable[[], Any]:
        return lambda: np.bincount(embree.intersects_id(origins - middle, directions)[1], minlength=len(origins))

    return {"cast": cast, "count": count}


def read(name: str) -> Floats:
    return np.fromfile(name).reshape(-1, 3)


def main() -> None:
    library, threads = sys.argv[1], int(sys.argv[2])
    make = {"raypick": raypick_jobs, "open3d": open3d_jobs, "trimesh": trimesh_jobs}[library]
    faces = np.fromfile("faces", np.uint32).reshape(-1, 3)
    jobs = make(importlib.import_module(library), read("vertices"), faces, threads)
    for line in sys.stdin:
        job, name = line.split()
        call = jobs[job](read(f"{name}.points"), *([read(f"{name}.directions")] if job in ("cast", "count") else []))
        start = time.perf_counter()
        answers = call()
        seconds = time.perf_counter() - start
        if job == "count":
            answers.astype(np.int64).tofile("counts")
        del answers
        print(seconds, flush=True)


if __name__ == "__main__":
    main()
