"""Times the installed package against Open3D, trimesh on Embree and the same batches in C++."""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import numpy as np

import subjects
from subjects import Floats, Subject

ROUNDS = 15
RAYS = 1_000_000
POINTS = 100_000


class Contest:
    """A process for each library, all with one mesh. Only one works at a time."""

    def __init__(self, stack: ExitStack, commands: dict[str, list[str]], subject: Subject, threads: int) -> None:
        self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        subject.mesh.vertices.tofile(self.folder / "vertices")
        subject.mesh.faces.astype(np.uint32).tofile(self.folder / "faces")
        self.processes = {
            name: stack.enter_context(subprocess.Popen([*command, str(threads)], cwd=self.folder, text=True,
                                                       stdin=subprocess.PIPE, stdout=subprocess.PIPE))
            for name, command in commands.items()}

    def set_input(self, *arrays: Floats) -> None:
        for array, kind in zip(arrays, ("points", "directions")):
            array.tofile(self.folder / f"input.{kind}")

    def time(self, library: str, job: str) -> float:
        process = self.processes[library]
        assert process.stdin and process.stdout
        print(job, "input", file=process.stdin, flush=True)
        return float(process.stdout.readline())

    def compare(self, label: str, job: str, *arrays: Floats) -> None:
        self.set_input(*arrays)
        others = ["Open3D", "trimesh", "C++"] if job == "cast" else ["Open3D", "C++"]
        # The first round builds what is built on first use. A ratio within a round cancels the machine's drift.
        rounds = [{name: self.time(name, job) for name in ["raypick", *others]} for _ in range(ROUNDS + 1)][1:]
        ratios = (f"{statistics.median(times['raypick'] / times[name] for times in rounds):.2f} of {name}"
                  for name in others)
        ours = [1000 * times["raypick"] for times in rounds]
        print(f"  {label:28}{statistics.median(ours):6.0f} ms (slowest {max(ours):4.0f})   {', '.join(ratios)}",
              flush=True)

    def count_wrong_crossings(self, *rays: Floats) -> None:
        self.set_input(*rays)
        for library in "raypick", "Open3D", "trimesh":
            self.time(library, "count")
            counts = np.fromfile(self.folder / "counts", np.int64)
            print(f"  {library} lost {np.sum(counts == 0)} and doubled {np.sum(counts > 1)} of {len(counts)} crossings "
                  "at edges and vertices", flush=True)


def measure(contest: Contest, subject: Subject) -> None:
    mesh = subject.mesh
    contest.compare("camera rays", "cast", *subjects.camera_rays(mesh, round(RAYS ** 0.5)))
    contest.compare("scattered rays", "cast", *subjects.scattered_rays(mesh, RAYS))
    for job in ["nearest", "signed"] if subject.is_closed else ["nearest"]:
        contest.compare(f"{job}, near the surface", job, subjects.scan_points(mesh, POINTS))
        contest.compare(f"{job}, in the bounds", job, subjects.box_points(mesh, POINTS))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for program in "native", "open3d_python", "trimesh_python":
        parser.add_argument(program)
    parser.add_argument("model", nargs="?", default="/usr/share/glmark2/models/bunny.obj")
    parser.add_argument("--threads", type=int, default=os.cpu_count())
    options = parser.parse_args()
    script = str(Path(__file__).with_name("contestant.py"))
    commands = {"raypick": [sys.executable, script, "raypick"], "Open3D": [options.open3d_python, script, "open3d"],
                "trimesh": [options.trimesh_python, script, "trimesh"], "C++": [options.native]}
    boulder = subjects.boulder()
    for subject in subjects.model(options.model), subjects.site(), boulder:
        print(f"{subject.name}, {len(subject.mesh.faces)} triangles, {options.threads} threads")
        with ExitStack() as stack:
            contest = Contest(stack, commands, subject, options.threads)
            measure(contest, subject)
            if subject is boulder:
                contest.count_wrong_crossings(*subjects.rays_at_edges(subject.mesh, RAYS))


if __name__ == "__main__":
    main()
