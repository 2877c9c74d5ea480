import os
import shutil
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, settings

# Seeded, so that a run can be repeated; untimed, as speed belongs in the benchmarks.
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def need():
    """Finds a system program. Without it the test skips, or fails in CI."""

    def find(program, package=None):
        if path := shutil.which(program):
            return path
        reason = f"needs {program}; on Debian: sudo apt-get install {package or program}"
        if os.environ.get("CI") == "true":
            pytest.fail(reason)
        pytest.skip(reason)

    return find


@pytest.fixture(scope="session")
def display(need):
    """The DISPLAY of a virtual X server."""
    command = [need("Xvfb", "xvfb"), "-displayfd", "1", "-screen", "0", "1600x1000x24"]
    with subprocess.Popen(
        [*command, "-nolisten", "tcp", "-noreset"],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    ) as server:
        yield f":{int(server.stdout.readline())}"
        server.terminate()


@pytest.fixture
def thumbdrive(tmp_path):
    """Runs the command in a scratch folder, with no display and its own saved data."""

    def run(*arguments, timeout=120, **environment):
        inherited = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY")}
        return subprocess.run(
            [sys.executable, "-m", "thumbdrive", *map(str, arguments)],
            cwd=tmp_path,
            env=inherited | {"XDG_DATA_HOME": str(tmp_path / "home")} | environment,
            capture_output=True,
            encoding="utf-8",
            timeout=timeout,
        )

    return run
