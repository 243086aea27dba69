"""Exact ray casts, nearest points and depth images on meshes, for NumPy.

>>> import raypick
>>> mesh = raypick.Mesh([[0, 0, 0], [1, 0, 0], [0, 1, 0]], [[0, 1, 2]])
>>> mesh.cast([[0.25, 0.25, 5], [2, 2, 5]], [0, 0, -1]).distance
array([ 5., inf])

Make a `Mesh`, `Points`, `Splats` or a `Scene`, or `load` a file. They all have the queries of `Geometry`.
`raypick.trimesh.attach` puts raypick behind a trimesh mesh's own queries.
"""

from importlib.metadata import version

from . import trimesh as trimesh  # noqa: F401 (A star import must not hide the real trimesh.)
from ._camera import Camera
from ._geometry import Geometry
from ._load import load
from ._results import Crossings, Explanation, Hits, Picks, Selection
from ._scene import Animation, Part, Scene
from ._shapes import Mesh, Points
from ._splats import Splats

__version__ = version("raypick")

__all__ = [
    "Animation", "Camera", "Crossings", "Explanation", "Geometry", "Hits", "Mesh", "Part", "Picks", "Points", "Scene",
    "Selection", "Splats", "load",
]

# A pickle then names the public class, and outlasts the layout of the private modules.
for _name in __all__:
    globals()[_name].__module__ = __name__
