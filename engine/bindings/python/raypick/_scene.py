"""Scenes: placed instances of meshes, point clouds and splats, and the objects of a file."""

import math
import operator
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, NamedTuple, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _engine
from ._arguments import Floats, fixed, transforms
from ._camera import Camera
from ._geometry import Geometry, Objects
from ._shapes import Mesh, Points
from ._splats import Splats

AnyShape = Mesh | Points | Splats


@dataclass(frozen=True, eq=False)
class Part:
    """A copy of one piece of an object, as it stands in the scene.

    Attributes:
        name: As its file gives it.
        vertices: In world space and in the present pose, with shape (n, 3). A part that is hidden has none, and
            nor has a scene file's plane, sphere or box. Splats give their centres.
        triangles: The rows that `Hits.triangle` counts, with shape (m, 3). Points and lines have none.
        transform: From the part's own space to the world.
        splats: If it is Gaussian splats, they are here, in the part's own space. They are shared, and not copied.
    """

    name: str
    vertices: Floats
    triangles: NDArray[np.int64]
    transform: Floats
    splats: Splats | None = None


class Animation(NamedTuple):
    """An animation of a loaded model, with its duration in seconds and the number of its object."""

    name: str
    duration: float
    object: int


class Scene(Geometry):
    """Numbered objects, with the queries of `Geometry`.

    An edit takes effect at once. A query that is running on another thread goes on with the scene as it was.
    """

    def __init__(self) -> None:
        super().__init__(_engine.Scene(), {})
        self._shapes: dict[int, AnyShape] = {}
        self._is_loaded = False

    @classmethod
    def _from_file(cls, loaded: _engine.Scene) -> "Scene":
        scene = cls()
        scene._scene, scene._names, scene._is_loaded = loaded, dict(enumerate(_engine.loaded_names(loaded))), True
        return scene

    @property
    def objects(self) -> Mapping[int, str]:
        """The name of each object, by its number."""
        return MappingProxyType(self._names)

    def add(self, shape: AnyShape, transform: ArrayLike | None = None, *, name: str | None = None) -> int:
        """Adds an instance, and returns its number. Numbers count from 0 and are never reused.

        Args:
            shape: It is shared, so a thousand instances take little more memory than one.
            transform: A 4 x 4 matrix with the translation in its last column. It may scale, shear and mirror.
        """
        number = self._scene.add(_native(shape), np.eye(4) if transform is None else transforms(transform, "transform"))
        self._names[number] = f"object {number}" if name is None else name
        self._shapes[number] = shape
        return number

    def remove(self, object: SupportsIndex) -> None:
        """Removes an object. The others keep their numbers."""
        number = self._number(object, "object")
        self._scene.remove(number)
        del self._names[number]
        self._shapes.pop(number, None)
        self._note_edit([number])

    def set_shape(self, object: SupportsIndex, shape: AnyShape) -> None:
        """Gives an object another shape, such as one from `Mesh.with_vertices`."""
        number = self._number(object, "object")
        self._scene.set_shape(number, _native(shape))
        self._shapes[number] = shape
        self._note_edit([number])

    def transform(self, object: SupportsIndex) -> Floats:
        """Returns a copy of an object's 4 x 4 matrix."""
        return self._scene.transform(self._number(object, "object"))

    def set_transform(self, objects: Objects, transform: ArrayLike) -> None:
        """Moves one object, or n objects with matrices of shape (n, 4, 4). If one is refused, none moves."""
        numbers = self._numbers(objects, "objects")
        matrices = transforms(transform, "transform", (len(numbers),) if np.iterable(objects) else ())
        self._scene.set_transforms(np.array(numbers, np.uint64), matrices.reshape(-1, 4, 4))
        self._note_edit(numbers)

    def set_visible(self, objects: Objects, visible: bool) -> None:
        """Hides objects from every query, or shows them again."""
        for number in self._numbers(objects, "objects"):
            self._scene.set_visible(number, bool(visible))

    def parts(self, object: SupportsIndex = 0) -> list[Part]:
        """Returns an object's geometry, in the order that `Hits.part` counts. A model file is one object."""
        number = self._number(object, "object")
        return [self._part(number, name, shape, own) for name, shape, own, _ in self._scene.parts(number)]

    def to_mesh(self) -> Mesh:
        """Joins the triangles that queries see into one mesh, in world space and in the present pose.

        Points, lines, splats, cut-outs, and a scene file's sections, planes, spheres and boxes are left out.
        """
        vertices, faces, count = [np.empty((0, 3))], [np.empty((0, 3), np.int64)], 0
        for number in filter(self._scene.is_visible, self._names):
            for name, shape, own, is_pickable in self._scene.parts(number):
                part = self._part(number, name, shape, own)
                if is_pickable and len(part.triangles) > 0:
                    # A mirror would turn the normals inward.
                    order = [0, 2, 1] if np.linalg.det(part.transform) < 0 else [0, 1, 2]
                    vertices.append(part.vertices)
                    faces.append(part.triangles[:, order] + count)
                    count += len(part.vertices)
        if count == 0:
            raise ValueError("the scene has no visible triangles to make a mesh of; parts() gives points and splats")
        return Mesh(np.concatenate(vertices), np.concatenate(faces))

    @property
    def animations(self) -> list[Animation]:
        """Those of the loaded models."""
        return [Animation(*animation) for animation in _engine.animations(self._scene)]

    def pose(self, animation: str | int | None = None, time: float = 0) -> None:
        """Poses each loaded model that has the animation.

        Args:
            animation: A name, or a number from 0. The default is the first.
            time: In seconds. It is held at the animation's ends.
        """
        which = animation if animation is None or isinstance(animation, str) else operator.index(animation)
        if isinstance(which, int) and not 0 <= which < 2 ** 32:
            raise ValueError(f"animation must be a name, or a number from 0, not {which}")
        self._note_edit(animation.object for animation in self.animations)
        _engine.pose(self._scene, which, float(fixed(time, "time", ())))

    def default_camera(self) -> Camera:
        """Returns the camera of a scene file, or else one that frames everything, with y up."""
        view, projection, width, height = _engine.initial_camera(self._scene)
        return Camera.from_matrices(view, projection, (math.ceil(width), math.ceil(height)))

    def __copy__(self) -> "Scene":
        scene = Scene()
        scene._scene, scene._is_loaded = self._scene.copy(), self._is_loaded
        scene._names, scene._shapes = dict(self._names), dict(self._shapes)
        return scene

    def __deepcopy__(self, memo: dict[int, Any]) -> "Scene":
        return self.__copy__()

    def __reduce__(self) -> tuple[Any, ...]:
        if self._is_loaded:
            raise TypeError("a scene from raypick.load cannot be pickled; load the file in each process, or pass "
                            "scene.to_mesh() or scene.parts()[0].splats")
        return Scene, (), {number: (self._shapes[number], self.transform(number), name, self._scene.is_visible(number))
                           for number, name in self._names.items()}

    def __setstate__(self, objects: dict[int, tuple[AnyShape, Floats, str, bool]]) -> None:
        for number, (shape, transform, name, visible) in objects.items():
            # This skips the numbers of the objects that were removed.
            while (added := self.add(shape, transform, name=name)) < number:
                self.remove(added)
            self.set_visible(number, visible)

    def __repr__(self) -> str:
        return f"<raypick.Scene of {len(self._names)} object{'' if len(self._names) == 1 else 's'}>"

    def _part(self, number: int, name: str, shape: _engine.Shape, own: Floats) -> Part:
        to_world = self._scene.transform(number) @ own
        return Part(name, shape.vertices() @ to_world[:3, :3].T + to_world[:3, 3], shape.triangles(), to_world,
                    Splats._of(shape))

    def _note_edit(self, numbers: Iterable[int]) -> None:
        self._revision = self._revision._replace(edits=self._revision.edits + 1)
        self._last_edits.update(dict.fromkeys(numbers, self._revision.edits))


def _native(shape: AnyShape) -> _engine.Shape:
    if not isinstance(shape, AnyShape):
        hint = "; take its to_mesh(), or its parts()[0].splats" if isinstance(shape, Scene) else ""
        raise TypeError(f"shape must be a raypick.Mesh, Points or Splats, not a {type(shape).__name__}{hint}")
    return shape._shape
