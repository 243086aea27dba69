"""The package as it is installed."""

import ast
import inspect
import re
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import pytest

import raypick

FOLDER = Path(raypick.__file__).parent


def test_it_needs_only_numpy():
    assert metadata.requires("raypick") == ["numpy>=1.26"]
    program = "import sys, numpy; known = set(sys.modules); import raypick; print(*set(sys.modules) - known)"
    imported = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert {name.split(".")[0] for name in imported} - sys.stdlib_module_names <= {"raypick", "numpy"}


@pytest.mark.skipif(sys.platform != "linux", reason="reads ELF")
def test_the_wheel_needs_only_the_runtime_and_has_its_libraries_licences():
    listing = subprocess.run(["readelf", "-d", raypick._engine.__file__], capture_output=True, text=True, check=True)
    needed = set(re.findall(r"NEEDED.*\[(lib[^.]+)", listing.stdout))
    assert "libstdc++" in needed and needed <= {"libstdc++", "libgcc_s", "libc", "libm", "libpthread", "libdl", "librt"}
    assert {"assimp", "draco", "highway", "nanobind"} <= {path.parent.name for path in FOLDER.glob("third_party/*/*")}


def test_public_names_have_types_and_docstrings():
    assert (FOLDER / "py.typed").exists() and (FOLDER / "_engine.pyi").exists()
    for thing in (getattr(raypick, name) for name in raypick.__all__):
        members = [getattr(thing, name) for name in vars(thing) if not name.startswith("_")]
        for member in [thing, *filter(callable, members)]:
            assert inspect.getdoc(member), member


def test_the_stub_declares_what_the_extension_module_has():
    def declared(node):
        return {child.name: child for child in node.body if isinstance(child, ast.ClassDef | ast.FunctionDef)}

    def public(thing):
        return {name for name in vars(thing) if not name.startswith("_")}

    stub = declared(ast.parse((FOLDER / "_engine.pyi").read_text()))
    assert set(stub) == public(raypick._engine)
    for name in "Shape", "Scene", "View":
        assert set(declared(stub[name])) == public(getattr(raypick._engine, name))
