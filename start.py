#!/usr/bin/env python3
"""Set platewise up in this folder and run it. Needs only Python 3.11 to 3.13.

python3 start.py            this week's dinners and their shopping list
python3 start.py serve      any other platewise command
python3 start.py --test     the tests
"""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
SCRIPTS = "Scripts" if os.name == "nt" else "bin"


def find_uv() -> str:
    """Return uv, which installs the locked versions; if the machine has none, fetch it into `.bootstrap`."""
    own = ROOT / ".bootstrap" / SCRIPTS
    found = shutil.which("uv", path=own) or shutil.which("uv")
    # A version manager may put a stand-in on the path that does not run.
    if found and subprocess.run([found, "--version"], capture_output=True).returncode == 0:
        return found
    print("Setting up. This takes a minute, once.", file=sys.stderr)
    venv.create(own.parent, with_pip=True, clear=True)
    subprocess.run([own / "python", "-m", "pip", "install", "--quiet", "uv"], check=True)
    return str(own / "uv")


def main(arguments: list[str]) -> int:
    testing = arguments[:1] == ["--test"]
    sync = [find_uv(), "sync", "--project", str(ROOT), "--frozen", "--inexact", "--quiet"]
    subprocess.run(sync if testing else [*sync, "--no-dev"], check=True)
    python = ROOT / ".venv" / SCRIPTS / "python"
    if testing:
        return subprocess.run(
            [python, "-m", "pytest", "-q", "-n", "auto", *arguments[1:]], cwd=ROOT
        ).returncode
    command = [str(python), "-m", "platewise", *(arguments or ["plan"])]
    if os.name == "posix":
        os.execv(python, command)
    return subprocess.run(command).returncode


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except subprocess.CalledProcessError:
        sys.exit(
            "Setting up failed; the cause is above. It needs Python's venv module and a way to reach PyPI."
        )
    except KeyboardInterrupt:
        sys.exit(130)
