"""Gaussian splats."""

from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from . import _engine
from ._arguments import Array, Floats, choice, frozen, numbers, refuse_rows, thread_count
from ._shapes import _Shape


def _rows(value: ArrayLike, name: str, count: int | None, width: int) -> Array:
    """Returns packed floats or doubles. A row may be NaN."""
    array = numbers(value, name)
    if array.ndim == 1 and (width == 1 or array.size == 0):
        array = array.reshape(-1, width)
    if array.ndim != 2 or array.shape[1] != width or count not in (None, len(array)):
        rows = "n" if count is None else count
        shapes = {1: f"({rows},)", 6: f"({rows}, 3, 3) or ({rows}, 6)"}.get(width, f"({rows}, {width})")
        raise ValueError(f"{name} must have shape {shapes}, not {np.shape(value)}")
    return np.ascontiguousarray(array, np.float32 if array.dtype == np.float32 else np.float64)


def _upper_triangles(covariances: ArrayLike) -> Array:
    array = numbers(covariances, "covariances")
    return array[:, [0, 0, 0, 1, 1, 2], [0, 1, 2, 1, 2, 2]] if array.shape[1:] == (3, 3) else array


class Splats(_Shape):
    """Gaussian splats, with the queries of `Geometry`. It copies its arrays and never changes.

    A ray hits them where they become half opaque, which is their median depth, and a hit's `face` is the row of
    that splat. `bounds`, `nearest` and `select` go by the centres. A splat with a number that is not finite keeps
    its row, but no query finds it.

    Give either `scales`, `rotations` and `order`, or `covariances`. A training file's numbers must first go through
    ``np.exp`` for the scales, and the logistic function for the opacities. `load` does that for you.

    Args:
        centers: With shape (n, 3).
        opacities: From 0 to 1, with shape (n,) or (n, 1).
        scales: Standard deviations, with shape (n, 3).
        rotations: Quaternions of any length, with shape (n, 4).
        order: That of a quaternion's numbers: "wxyz" in training code and files, and "xyzw" in SciPy and glTF.
        covariances: With shape (n, 3, 3), or (n, 6) for xx, xy, xz, yy, yz and zz.
        threads: The most that may build the tree. The default is all cores.
    """

    def __init__(self, centers: ArrayLike, opacities: ArrayLike, *, scales: ArrayLike | None = None,
                 rotations: ArrayLike | None = None, order: Literal["wxyz", "xyzw"] | None = None,
                 covariances: ArrayLike | None = None, threads: int | None = None) -> None:
        centers = _rows(centers, "centers", None, 3)
        count = self._count = len(centers)
        opacities = _rows(opacities, "opacities", count, 1)
        if covariances is not None and scales is None and rotations is None:
            covariances = _rows(_upper_triangles(covariances), "covariances", count, 6)
            shape = _engine.Shape.splats_from_covariances(centers, opacities, covariances, thread_count(threads))
        elif covariances is None and scales is not None and rotations is not None:
            if order is None:
                raise TypeError('rotations need order="wxyz", as training code and files have them, or order="xyzw"')
            scales = _rows(scales, "scales", count, 3)
            refuse_rows(scales, (scales < 0) & np.isfinite(scales), "scales", "is negative; pass np.exp of logarithms")
            shape = _engine.Shape.splats(centers, opacities, scales, _rows(rotations, "rotations", count, 4),
                                         choice(order, "order", _engine.QuaternionOrder.__members__),
                                         thread_count(threads))
        else:
            raise TypeError("give either scales and rotations, or covariances")
        self._set(shape, "the splats")

    @cached_property
    def centers(self) -> Floats:
        """A read-only array of shape (n, 3). It is NaN for a splat that no query finds."""
        return frozen(self._shape.vertices())

    @cached_property
    def opacities(self) -> Floats:
        """A read-only array of shape (n,). It is NaN for a splat that no query finds."""
        return frozen(self._shape.splat_rows()[:, 12].copy())

    @cached_property
    def covariances(self) -> Floats:
        """A read-only array of shape (n, 3, 3). With `centers` and `opacities`, it makes the same splats again."""
        axes = self._shape.splat_rows()[:, 3:12].reshape(-1, 3, 3)
        return frozen(axes.transpose(0, 2, 1) @ axes)

    @classmethod
    def _of(cls, shape: _engine.Shape) -> "Splats | None":
        count = shape.splat_count()
        if count is None:
            return None
        splats = object.__new__(cls)
        splats._count = count
        splats._set(shape, "the splats")
        return splats

    def __getstate__(self) -> tuple[Any, ...]:
        # The engine's copy is the only one.
        return self._shape.splat_rows(), self._revision

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._count = len(state[0])
        self._set(_engine.Shape.splats_from_rows(np.ascontiguousarray(state[0]), thread_count(None)), "the splats")
        self._revision = state[1]

    def __repr__(self) -> str:
        return f"<raypick.Splats of {self._count} splats>"
