"""A test that takes `renderer` runs in a process of its own, so that this one needs no OpenGL."""

import inspect
import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor

import pytest

_START = """
import os, sys
os.environ.pop("DISPLAY", None)
from thumbdrive.devices.opengl import offscreen_context
context = offscreen_context()
from thumbdrive.systems.render import Renderer
sys.modules["__main__"].renderer = Renderer(context)
"""
_RUN = """
import runpy, __main__
try:
    runpy.run_path(path)[name](**arguments, renderer=__main__.renderer)
except Exception:
    raise
except BaseException as failure:  # pytest's own, which cannot be pickled
    raise AssertionError(str(failure)) from None
"""


@pytest.fixture(scope="session")
def renderer():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as worker:
        if problem := worker.submit(exec, _START, {}).exception():
            (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(str(problem))
        yield worker


def pytest_pyfunc_call(pyfuncitem):
    names = inspect.signature(pyfuncitem.function).parameters
    if "renderer" not in names:
        return None
    arguments = {name: pyfuncitem.funcargs[name] for name in names}
    job = {"path": str(pyfuncitem.path), "name": pyfuncitem.originalname, "arguments": arguments}
    arguments.pop("renderer").submit(exec, _RUN, job).result()
    return True
