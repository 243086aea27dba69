"""The GIL, Ctrl + C, memory and other processes. No test here depends on how long anything takes."""

import _thread
import multiprocessing
import subprocess
import sys
import threading
import tracemalloc
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pytest

import raypick
from solids import arrays_of, assert_same, ball, box, shift

RNG = np.random.default_rng(3)


@pytest.mark.parametrize("query", ["nearest", "signed_distance"])
def test_ctrl_c_stops_a_call_that_would_take_an_hour(query):
    # Every triangle of a ball is about as near to its centre. The timer can only run if the GIL is released.
    mesh = ball(6)
    threading.Timer(0.2, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        getattr(mesh, query)(np.zeros((500_000, 3)))
    assert mesh.cast([0, 0, 5], [0, 0, -1]).distance == 4


def test_a_query_keeps_the_scene_that_it_began_with():
    scene, mesh = raypick.Scene(), ball()
    scene.add(mesh)
    origins = np.broadcast_to([0.01, 0.02, 9], (600_000, 3))
    with ThreadPoolExecutor(2) as pool:
        calls = [pool.submit(scene.cast, origins, [0, 0, -1]) for _ in range(3)]
        while not all(call.done() for call in calls):
            scene.remove(scene.add(mesh, shift(9, 9, 9)))
            scene.set_transform(0, shift(0, 0, RNG.random()))
    for call in calls:
        assert len(np.unique(call.result().distance)) == 1 and call.result().hit.all()


@pytest.mark.parametrize("query", ["cast_any", "cast_all"])
def test_arguments_are_never_copied_whole(query):
    # As doubles, these 4 million rays would take 192 MB.
    origins, directions = RNG.integers(50, 99, (2000, 1, 3), "i1"), RNG.normal(size=(2000, 3)).astype("f2")
    tracemalloc.start()
    answers = getattr(box(5), query)(origins, directions)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    arrays = [answers] if query == "cast_any" else arrays_of(answers).values()
    assert 0 < peak - sum(array.nbytes for array in arrays) < 60e6


def test_other_processes_share_the_work():
    mesh, points = ball(), RNG.normal(size=(2, 100, 3))
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        for hits, some in zip(pool.map(mesh.nearest, points), points):
            assert_same(hits, mesh.nearest(some))


def test_the_process_ends_while_a_daemon_thread_works():
    program = ("import raypick, numpy, threading, time; cloud = raypick.Points(numpy.ones((9999, 3))); "
               "threading.Thread(target=cloud.nearest, args=[numpy.zeros((500000, 3))], daemon=True).start(); "
               "time.sleep(0.2)")
    assert subprocess.run([sys.executable, "-c", program], capture_output=True).returncode == 0
