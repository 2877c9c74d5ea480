"""Fails unless a wheel holds exactly the files of the four source folders."""

import subprocess
import sys
import zipfile

FOLDERS = ["game", "systems", "components", "assets"]


def main(wheel: str) -> int:
    listing = ["git", "ls-files", "--cached", "--others", "--exclude-standard", *FOLDERS]
    files = subprocess.check_output(listing, text=True).splitlines()
    tree = {f"thumbdrive/{name.removeprefix('game/')}" for name in files}
    with zipfile.ZipFile(wheel) as archive:
        packed = {name for name in archive.namelist() if ".dist-info/" not in name}
    for name in sorted(tree ^ packed):
        print(f"{name} is only in the {'tree' if name in tree else 'wheel'}")
    return 1 if tree != packed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
