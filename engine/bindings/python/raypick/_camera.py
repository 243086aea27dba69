"""Cameras, from a look-at, from matrices or from pinhole intrinsics."""

import math
import operator
import sys
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from . import _engine
from ._arguments import choice, fixed, transforms

# A measurement should clip nothing. No coordinate can be as large as the second.
_NEAREST = 1e-9
_FURTHEST = 1e30


def _size(size: ArrayLike) -> tuple[int, int]:
    pair = fixed(size, "size", (2,))
    if (pair < 1).any() or (pair % 1).any():
        raise ValueError(f"size must be a whole width and height from 1 up, not {size!r}")
    return int(pair[0]), int(pair[1])


class Camera:
    """A camera with the size of its image. Make one with `look_at`, `orthographic`, `from_intrinsics` or
    `from_matrices`.

    A pixel is (x, y), or column and row, from the top left. Whole numbers are the centres of pixels, as in
    OpenCV and Matplotlib, so a pick at (x, y) gives what a rendered image has at ``[y, x]``.

    Attributes:
        size: The width and height, in pixels.
    """

    size: tuple[int, int]
    _view: _engine.View
    _recipe: tuple[str, tuple[Any, ...], dict[str, Any]]

    def __init__(self) -> None:
        raise TypeError("make a Camera with Camera.look_at, orthographic, from_intrinsics or from_matrices")

    @classmethod
    def _of(cls, view: _engine.View, size: tuple[int, int], method: str, *given: Any, **named: Any) -> "Camera":
        camera = object.__new__(cls)
        camera.size, camera._view, camera._recipe = size, view, (method, (*given, size), named)
        return camera

    @classmethod
    def look_at(cls, eye: ArrayLike, target: ArrayLike, up: ArrayLike, size: ArrayLike, *, fov_y: float = 45,
                near: float = _NEAREST, far: float = math.inf) -> "Camera":
        """A perspective camera at `eye`, with `target` in the middle of its image.

        Args:
            up: The direction that is up in the world, such as (0, 0, 1). Looking straight down z, the top
                of the image is toward y.
            size: The width and height, in pixels.
            fov_y: The angle from the top of the image to the bottom, in degrees.
            near, far: The least and the greatest depth that it sees.
        """
        pose = [fixed(value, name, (3,)).tolist() for value, name in ((eye, "eye"), (target, "target"), (up, "up"))]
        view = _engine.View.perspective(pose, _size(size), fov_y, near, min(far, sys.float_info.max))
        return cls._of(view, _size(size), "look_at", *pose, fov_y=fov_y, near=near, far=far)

    @classmethod
    def orthographic(cls, eye: ArrayLike, target: ArrayLike, up: ArrayLike, size: ArrayLike, *, height: float,
                     near: float = 0, far: float = math.inf) -> "Camera":
        """The same as `look_at` with parallel rays, as for a height map.

        Args:
            height: How much of the world the image shows from top to bottom.
        """
        pose = [fixed(value, name, (3,)).tolist() for value, name in ((eye, "eye"), (target, "target"), (up, "up"))]
        view = _engine.View.orthographic(pose, _size(size), height, near, min(far, _FURTHEST))
        return cls._of(view, _size(size), "orthographic", *pose, height=height, near=near, far=far)

    @classmethod
    def from_intrinsics(cls, intrinsics: ArrayLike, world_to_camera: ArrayLike, size: ArrayLike, *,
                        near: float = _NEAREST, far: float = math.inf) -> "Camera":
        """A pinhole camera in OpenCV's axes: x is right, y is down and z is forward.

        Args:
            intrinsics: The matrix ``[[fx, skew, cx], [0, fy, cy], [0, 0, 1]]``.
            world_to_camera: The extrinsic matrix, 4 x 4 or 3 x 4. Invert a camera's pose to get it.
            size: The width and height, in pixels.
            near, far: The least and the greatest depth that it sees.
        """
        width, height = _size(size)
        pinhole = fixed(intrinsics, "intrinsics", (3, 3))
        if pinhole[2].tolist() != [0, 0, 1] or pinhole[1, 0] != 0 or 0 in pinhole.diagonal():
            raise ValueError(f"intrinsics must be [[fx, skew, cx], [0, fy, cy], [0, 0, 1]], not {pinhole.tolist()}")
        if not 0 < near < far:
            raise ValueError(f"near ({near}) must be above 0 and below far ({far})")
        projection = np.zeros((4, 4))
        projection[:2, :3] = np.array([[2 / width, 0, 1 / width - 1], [0, 2 / height, 1 / height - 1]]) @ pinhole
        # Reversed depth keeps the digits of a near plane that is close to the eye.
        projection[2, 2:] = -near / (far - near), near / (1 - near / far)
        projection[3, 2] = 1
        return cls.from_matrices(transforms(world_to_camera, "world_to_camera"), projection, size, clip="vulkan",
                                 depth="reversed")

    @classmethod
    def from_matrices(cls, view: ArrayLike, projection: ArrayLike, size: ArrayLike, *,
                      clip: Literal["opengl", "direct3d", "vulkan"] = "opengl",
                      depth: Literal["standard", "reversed"] = "standard") -> "Camera":
        """A renderer's own camera, for which ``projection @ view @ [x, y, z, 1]`` is in clip space.

        Args:
            size: The width and height, in pixels.
            clip: Whose clip space that is. Metal and WebGPU have Direct3D's.
            depth: "reversed" if the near plane is at depth 1.
        """
        matrices = transforms(view, "view"), fixed(projection, "projection", (4, 4))
        convention = choice(clip, "clip", _engine.Clip.__members__), choice(depth, "depth", _engine.Depth.__members__)
        return cls._of(_engine.View.matrices(*matrices, _size(size), *convention), _size(size), "from_matrices",
                       *matrices, clip=clip, depth=depth)

    def __reduce__(self) -> tuple[Any, ...]:
        method, given, named = self._recipe
        return operator.methodcaller(method, *given, **named), (type(self),)

    def __repr__(self) -> str:
        return f"<raypick.Camera of {self.size[0]} x {self.size[1]} pixels>"
