"""Reads model files and scene files."""

import os
import subprocess
import sys
import warnings

from . import _engine
from ._arguments import thread_count
from ._scene import Scene

# It imports the extension module alone, since NumPy would take longer than most models do.
_TRIAL = """
import sys
sys.path.insert(0, sys.argv[1])
import _engine
if sys.platform == "linux":
    import resource
    for kind, most in (resource.RLIMIT_CORE, 0), (resource.RLIMIT_AS, int(sys.argv[3])):
        if not 0 <= resource.getrlimit(kind)[0] <= most:
            resource.setrlimit(kind, (most, most))
try:
    _engine.load(sys.argv[2], 1, True)
except ValueError as error:
    sys.stdout.buffer.write(str(error).encode())
    sys.exit(2)
"""


def load(path: str | os.PathLike[str], *, animation: str | int | None = None, time: float | None = None,
         threads: int | None = None) -> Scene:
    """Reads a model file as a scene of one object, or a raypick scene file.

    The extension selects the format: glTF, GLB, VRM, FBX, OBJ, PLY, STL, OFF, 3MF, XYZ, COLLADA, 3DS or IFC.
    Gaussian splats come from PLY, SPZ, SPLAT and glTF files.
    What is odd about the file comes as a `UserWarning`. The scene's `to_mesh()` has the vertices and the faces.

    Args:
        animation, time: With either, it calls `Scene.pose`.
        threads: The most that may work. The default is all cores.

    Raises:
        OSError: There is no such file.
        ValueError: The file is damaged, or has something that raypick cannot pick rightly.
    """
    name = os.fsdecode(path)
    os.stat(name)
    loaded = _engine.load(name, thread_count(threads), False)
    if loaded is None:
        _try_in_another_process(name)
        loaded = _engine.load(name, thread_count(threads), True)
        assert loaded is not None
    for warning in _engine.load_warnings(loaded):
        warnings.warn(warning, stacklevel=2)
    scene = Scene._from_file(loaded)
    if animation is not None or time is not None:
        scene.pose(animation, time or 0)
    return scene


def _try_in_another_process(name: str) -> None:
    """Assimp can crash or hang on a damaged file, which would end a notebook's session."""
    mebibytes = os.stat(name).st_size >> 20
    seconds, most_bytes = 60 + 4 * mebibytes, (8192 + 64 * mebibytes) << 20
    command = [sys.executable, "-I", "-c", _TRIAL, os.path.dirname(_engine.__file__), name, str(most_bytes)]
    try:
        trial = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=seconds)
    except subprocess.TimeoutExpired:
        raise ValueError(f"{name}: its reader did not finish in {seconds} s; the file is probably damaged") from None
    if trial.returncode == 2:
        raise ValueError(trial.stdout.decode(errors="replace"))
    if trial.returncode != 0:
        raise ValueError(f"{name}: its reader crashed; the file is probably damaged")
