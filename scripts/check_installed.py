"""Install platewise outside the checkout, as users do, and run its main job and the web app there.

python scripts/check_installed.py                        from a wheel, on this Python
python scripts/check_installed.py --git --python 3.13    from this repository's last commit
"""

import argparse
import json
import os
import runpy
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

from postgresql import free_port

ROOT = Path(__file__).resolve().parents[1]


def install(folder: Path, python: str, from_git: bool) -> Path:
    uv = runpy.run_path(str(ROOT / "start.py"))["find_uv"]()
    subprocess.run([uv, "venv", "--quiet", "--python", python, folder / "venv"], check=True, cwd=folder)
    if from_git:
        package = f"git+{ROOT.as_uri()}"
    else:
        subprocess.run([uv, "build", "--quiet", "--out-dir", folder, ROOT], check=True)
        package = str(next(folder.glob("*.whl")))
    subprocess.run(
        [uv, "pip", "install", "--quiet", "--python", folder / "venv", package], check=True, cwd=folder
    )
    return folder / "venv" / "bin" / "platewise"


def check_commands(platewise: Path) -> None:
    def run(*arguments: str) -> str:
        return subprocess.run([platewise, *arguments], check=True, stdout=subprocess.PIPE, text=True).stdout

    first = json.loads(run("recipes", "--json").splitlines()[0])
    run("rate", first["id"], "5")
    run("train")
    assert len(json.loads(run("plan", "--save", "--json"))["days"]) == 7
    assert len(run("shopping", "--json").splitlines()) > 10
    run("dining", "demo")
    run("doctor")


def check_server(platewise: Path) -> None:
    port = free_port()
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    server = subprocess.Popen([platewise, "serve", "--port", str(port)], stdout=subprocess.DEVNULL)
    try:
        deadline = time.monotonic() + 90
        while True:
            try:
                direct.open(f"http://127.0.0.1:{port}/healthz", timeout=30).close()
                break
            except OSError:
                if server.poll() is not None or time.monotonic() > deadline:
                    raise
                time.sleep(0.2)
        for path in "/", "/openapi.json", "/static/base.css":
            with direct.open(f"http://127.0.0.1:{port}{path}", timeout=30) as response:
                assert len(response.read()) > 500, path
    finally:
        server.terminate()
        server.wait()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--git", action="store_true")
    parser.add_argument("--python", default=sys.executable)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        platewise = install(Path(folder), options.python, options.git)
        os.chdir(folder)
        os.environ.pop("PLATEWISE_DATABASE_URL", None)
        os.environ["PLATEWISE_HOME"] = str(Path(folder) / "home")
        check_commands(platewise)
        check_server(platewise)
    print("The installed package plans, shops and serves.")


if __name__ == "__main__":
    main()
