"""`thumbdrive new`: writes a small project."""

import json
import re
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path
from urllib.parse import urlsplit

from thumbdrive import assets
from thumbdrive.errors import BadInput

_STARTER = assets.FOLDER / "starter"


def write_project(folder: Path) -> None:
    """`folder` must be new or empty."""
    name = folder.resolve().name
    slug = re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-")
    if not slug or slug == "thumbdrive":
        raise BadInput("choose a name other than thumbdrive, with a letter or digit in it", folder)
    files = {
        "main.py": _starter("main.py")
        .replace('"starter"', _quoted(slug))
        .replace('"Starter"', _quoted(name)),
        "test_main.py": _starter("test_main.py"),
        "README.md": _starter("README.md").replace("Starter", name),
        "pyproject.toml": _pyproject(slug),
    }
    try:
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise BadInput("already exists; a new project never overwrites anything", folder)
        folder.mkdir(parents=True, exist_ok=True)
        for file, text in files.items():
            with (folder / file).open("x", encoding="utf-8") as out:
                out.write(text)
    except OSError as error:
        raise BadInput(error.strerror or str(error), folder) from None


def requirement(direct_url: str | None) -> str | None:
    """A requirement for the very copy that is installed, from its `direct_url.json`.

    Never the bare name: Thumbdrive is not on PyPI, where anyone could register it.
    """
    if not direct_url:
        return None
    record = json.loads(direct_url)
    url = record["url"]
    if (parts := urlsplit(url)).scheme in ("http", "https"):
        url = parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl()  # drop any password
    if vcs := record.get("vcs_info"):
        url = f"{vcs['vcs']}+{url}@{vcs['commit_id']}"
    if subdirectory := record.get("subdirectory"):
        url += f"#subdirectory={subdirectory}"
    return f"thumbdrive[test] @ {url}"


def _pyproject(slug: str) -> str:
    try:
        needed = requirement(distribution("thumbdrive").read_text("direct_url.json"))
    except PackageNotFoundError:
        needed = None
    return f"""\
[project]
name = "{slug}"
version = "0.1.0"
requires-python = ">=3.11,<3.14"
# Thumbdrive is not on PyPI, so always give its source: "thumbdrive[test] @ git+URL".
dependencies = [{_quoted(needed) if needed else ""}]

[tool.pytest.ini_options]
pythonpath = ["."]
"""


def _starter(name: str) -> str:
    return (_STARTER / name).read_text(encoding="utf-8")


def _quoted(text: str) -> str:
    """A JSON string is also one in Python and TOML."""
    return json.dumps(text, ensure_ascii=False)
