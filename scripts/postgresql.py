"""Run a command beside a throwaway PostgreSQL server, which the tests find through the environment.

python scripts/postgresql.py python3 start.py --test
"""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path


def find_programs() -> Path | None:
    """Debian keeps the server's programs off the path."""
    found = shutil.which("pg_ctl") or max(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), default=None)
    return Path(found).parent if found else None


@dataclass(frozen=True)
class Server:
    folder: Path
    port: int

    @property
    def url(self) -> str:
        return f"postgresql://postgres@127.0.0.1:{self.port}/postgres"

    def run(self, program: str, *arguments: str) -> None:
        programs = find_programs() or sys.exit("PostgreSQL is not installed.")
        # The server refuses to run as root.
        user = "postgres" if os.geteuid() == 0 else None
        command = [programs / program, "-D", self.folder / "data", *arguments]
        subprocess.run(command, user=user, cwd=self.folder, stdout=subprocess.DEVNULL, check=True)

    def start(self) -> None:
        # Tests stop the server but never the machine, so the system's cache is durable enough.
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder} -c fsync=off -c max_connections=300"
        self.run("pg_ctl", "-o", options, "-l", str(self.folder / "log"), "start")

    def crash(self) -> None:
        self.run("pg_ctl", "-m", "immediate", "stop")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


@contextmanager
def throwaway_server() -> Iterator[Server]:
    with tempfile.TemporaryDirectory() as folder:
        if os.geteuid() == 0:
            shutil.chown(folder, "postgres")
        server = Server(Path(folder), free_port())
        server.run(
            "initdb",
            "--auth=trust",
            "--username=postgres",
            "--encoding=UTF8",
            "--locale=C.UTF-8",
            "--no-sync",
        )
        server.start()
        try:
            yield server
        finally:
            server.crash()


if __name__ == "__main__":
    with throwaway_server() as running:
        status = subprocess.run(
            sys.argv[1:], env=os.environ | {"PLATEWISE_TEST_POSTGRESQL": running.url}
        ).returncode
    sys.exit(status)
