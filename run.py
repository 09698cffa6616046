"""Set dtlearn up in .venv, then open the app or run the tests. It needs only Python 3.11+.

python run.py [--classroom] [--port N] [--memory MB]
python run.py test [pytest's arguments]
python run.py test -m slow    (the long journeys through a browser, and the rest of each sweep)
"""

import contextlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(requirements: str) -> None:
    """Install once, and again when the requirements change. Later starts need no network."""
    wanted = b"".join(path.read_bytes() for path in sorted(ROOT.glob("requirements*.txt")))
    receipt = VENV / f"{requirements}.installed"
    if PYTHON.exists() and receipt.exists() and receipt.read_bytes() == wanted:
        return
    print(f"Installing {requirements} into {VENV}. This happens once.", flush=True)
    if not PYTHON.exists():
        venv.create(VENV, with_pip=True)
    if run("pip", "install", "--quiet", "--disable-pip-version-check", "-r", requirements):
        sys.exit("The installation failed. Check the network, then run this again.")
    receipt.write_bytes(wanted)


def run(module: str, *arguments: str) -> int:
    return subprocess.call([str(PYTHON), "-m", module, *arguments], cwd=ROOT)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("dtlearn needs Python 3.11 or later.")
    if arguments[:1] == ["test"]:
        install("requirements-dev.txt")
        workers = ["--numprocesses=2", "--maxschedchunk=8"]  # small batches, so both end together
        return run("pytest", *workers, "-m", "not slow", *arguments[1:])
    install("requirements.txt")
    return run("dtlearn.ui.command", *arguments)


if __name__ == "__main__":
    with contextlib.suppress(KeyboardInterrupt):
        sys.exit(main(sys.argv[1:]))
