#!/usr/bin/env python3
"""Checks that each folder includes only those below it, as docs/architecture.md draws them, and so that
the app sees the engine only through its public interface."""
import re
import sys
from collections.abc import Iterator
from pathlib import Path

# What each folder may include besides itself, and so also whatever those may.
USES: dict[str, dict[str, list[str]]] = {
    "engine/src": {
        "geometry": [], "text": ["geometry"], "camera": ["text"], "bvh": ["geometry"],
        "mesh": ["bvh", "text"], "scene": ["mesh", "camera"],
        "picking/shapes": ["scene"], "picking/ray": ["picking/shapes"], "picking/screen": ["picking/ray"],
        "picking/snap": ["picking/screen"], "picking/select": ["picking/screen"],
        "picking/nearby": ["picking/screen"], "picking/batch": ["picking/snap"],
        "explain": ["picking/snap", "picking/select", "picking/nearby", "text"],
        "interact": ["text"], "diagnose": ["text"], "c": ["text"], "io": ["scene", "text"],
    },
    "app": {
        "embedded": [], "report": [], "cli": ["report"], "draw": [],
        "editor": ["draw", "report", "embedded"], "panels": ["editor"], "render": ["draw", "embedded"],
        "link": ["editor"], "sandbox": ["panels", "render", "link"], "site": ["embedded"],
    },
}
# Pairs of patterns: files that match the first include nothing that matches the second.
BANS = [
    (r"engine/src/io/", r"raypick/(picking|explain)/"),
    (r"engine/src/|app/(cli|draw|editor|link|report)/", r"imgui|GLFW/|glad/"),
    (r"app/panels/", r"GLFW/|glad/"),
    (r"app/editor/lessons/", r"editor/tools/"),
    (r"app/editor/tools/", r"editor/lessons/"),
]
# What the public headers have to declare for the engine's own use.
ENGINE_PRIVATE = re.compile(r"\bdetail::\w+|(?<=[.>])detail_\w+|namespace (?:raypick::)?detail\b")


def reachable(uses: dict[str, list[str]], folder: str) -> set[str]:
    return {folder}.union(*(reachable(uses, used) for used in uses[folder]))


def folder_of(uses: dict[str, list[str]], path: str) -> str | None:
    return next((folder for folder in uses if path.startswith(folder + "/")), None)


def faults(root: str, file: Path) -> Iterator[str]:
    uses = USES[root]
    own = folder_of(uses, file.relative_to(root).as_posix())
    if own is None:
        yield f"{file}: the include rule does not know this folder"
        return
    text = file.read_text("utf-8")
    for quote, header in re.findall(r'^\s*#\s*include\s*(["<])(.+?)[">]', text, re.MULTILINE):
        # Libraries and the engine's public headers go in angle brackets, and nothing else does.
        is_ours = quote == '"' or ".." in header or any((Path(top) / header).is_file() for top in USES)
        banned = any(re.match(files, file.as_posix()) and re.match(what, header) for files, what in BANS)
        if banned or (is_ours and (".." in header or folder_of(uses, header) not in reachable(uses, own))):
            yield f"{file}: {own} may not include {header}"
    if root == "app":
        for name in sorted(set(ENGINE_PRIVATE.findall(text))):
            yield f"{file}: {name} is not part of the engine's public interface"


if __name__ == "__main__":
    found = [fault for root in USES for file in sorted(Path(root).rglob("*"))
             if file.suffix in (".cpp", ".hpp", ".inl") and "tests" not in file.parts
             for fault in faults(root, file)]
    sys.exit("\n".join(found) or 0)
