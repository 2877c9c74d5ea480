"""Runs every module here that defines `run`, or only those named. Exits with 1 on a miss."""

import argparse
import ast
import importlib
import os
import platform
import subprocess
import sys
from pathlib import Path


def benchmark_names() -> list[str]:
    """Found without importing, as some modules open OpenGL."""
    return [
        path.stem
        for path in sorted(Path(__file__).parent.glob("[!_]*.py"))
        for node in ast.parse(path.read_bytes()).body
        if isinstance(node, ast.FunctionDef) and node.name == "run"
    ]


def run_one(name: str) -> bool:
    print(f"\n{name}: Python {platform.python_version()}, {os.cpu_count()} cores", flush=True)
    met = True
    for result in importlib.import_module(f"benchmarks.{name}").run():
        print(f"  {result}", flush=True)
        met &= result.met
    return met


def main() -> int:
    known = benchmark_names()
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(known))
    names = parser.parse_args().names or known
    if unknown := [name for name in names if name not in known]:
        parser.error(f"{unknown[0]!r} is not one of {', '.join(known)}")
    if len(names) == 1:
        return 0 if run_one(names[0]) else 1
    # A process each, so that one's heap and imports do not weigh on the next.
    statuses = [subprocess.call([sys.executable, "-m", "benchmarks", name]) for name in names]
    return 1 if any(statuses) else 0


if __name__ == "__main__":
    sys.exit(main())
