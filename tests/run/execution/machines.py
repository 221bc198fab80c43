"""A real scheduler and its workers, each a process on 127.0.0.1, in an empty working folder."""

import json
import os
import subprocess
import sys
import time

import psutil
from distributed import Client

from tests.support import PROJECT

# Without a host, Dask would look for its own address by aiming a socket at an outside one.
LOCAL = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
WORKERS = {"nannied": ["--nthreads", "2"], "lone": ["--nthreads", "1", "--no-nanny"]}
"""The first has a nanny, which makes it a daemon, and starts it again if it dies."""
THRIFTY = {
    "DASK_DISTRIBUTED__WORKER__PROFILE__ENABLED": "False",
    "DASK_DISTRIBUTED__ADMIN__TICK__INTERVAL": "500ms",
    "DASK_DISTRIBUTED__ADMIN__SYSTEM_MONITOR__INTERVAL": "1h",
    "OPENBLAS_NUM_THREADS": "1",
}
LONGEST_WAIT = 300


def wait_until(condition):
    deadline = time.monotonic() + LONGEST_WAIT
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


class Machines:
    def __init__(self, folder):
        self.folder, self.processes, self.client = folder, {}, None

    def start(self, *workers):
        """The scheduler and these workers, where they are not running."""
        if "scheduler" not in self.processes:
            file = self.folder / "scheduler.json"
            file.unlink(missing_ok=True)
            self._start("scheduler", "dask_scheduler", "--port", "0", "--scheduler-file", str(file))
            wait_until(lambda: file.exists() and file.read_text().endswith("}"))
            self.address = json.loads(file.read_text())["address"]
            self.client = Client(self.address, set_as_default=False)
        for name in set(workers) - set(self.processes):
            self._start(name, "dask_worker", self.address, "--name", name, "--memory-limit", "0", *WORKERS[name])
        wait_until(lambda: len(self.client.nthreads()) >= len(workers))
        return self

    def kill(self, name):
        """As `kill -9` would, with a worker's nanny and whatever else it has started."""
        if name == "scheduler":
            self.client.close()
        if process := self.processes.pop(name, None):
            for each in [psutil.Process(process.pid), *psutil.Process(process.pid).children(recursive=True)]:
                each.kill()
            process.wait()

    def stop(self):
        for name in reversed(list(self.processes)):
            self.kill(name)

    def _start(self, name, command, *arguments):
        settings = {"PYTHONPATH": os.pathsep.join([str(PROJECT), os.getenv("PYTHONPATH", "")]).rstrip(os.pathsep)}
        settings["DASK_TEMPORARY_DIRECTORY"] = str(self.folder)
        settings |= THRIFTY
        with (self.folder / f"{name}.log").open("ab") as log:
            self.processes[name] = subprocess.Popen(
                [sys.executable, "-m", f"distributed.cli.{command}", *arguments, *LOCAL],
                cwd=self.folder,
                env=os.environ | settings,
                stdout=log,
                stderr=log,
            )
