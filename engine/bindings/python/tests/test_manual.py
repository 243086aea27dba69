"""Runs the manual's examples. A line that ends in `# prints: TEXT` must print that."""

import doctest
import re
from pathlib import Path

import pytest

import raypick

DOCS = Path(__file__).parents[4] / "docs"


@pytest.mark.parametrize("page", ["python.md", "python-trimesh.md"])
def test_page(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "agg")
    code = "".join(re.findall(r"^```python\n(.*?)^```", (DOCS / page).read_text("utf-8"), re.DOTALL | re.MULTILINE))
    assert "import raypick" in code
    exec(compile(code, page, "exec"), {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"# prints: (.*)", code)


def test_the_docstring():
    assert tuple(doctest.testmod(raypick)) == (0, 3)
