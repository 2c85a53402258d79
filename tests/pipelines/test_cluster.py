"""Every job on a Dask scheduler and two worker processes, against the same job run locally."""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import chdir, contextmanager
from dataclasses import dataclass
from pathlib import Path

import pytest

from concuerda import InputError, Termbase
from concuerda.pipelines import storage
from concuerda.pipelines.rewrite import example_lines
from concuerda.pipelines.runner import Runner
from concuerda.pipelines.translate import BatchSettings, translate_file
from concuerda.workflow.config import SAMPLE, load
from concuerda.workflow.run import run

distributed = pytest.importorskip("distributed", reason="the `dask` extra is not installed")

CONFIG = f"""
corpora:
  - {{name: general, file: {SAMPLE.with_name("general.tsv")}}}
  - {{name: software, file: {SAMPLE.with_name("software.tsv")}}}
domains: [software]
prepare: {{valid: 20, test: 20, shard_size: 200}}
align: {{iterations: 2, hmm_iterations: 1}}
"""

# Run by each worker as it starts. A worker notes the files that it writes, and if one fits a
# trap it dies there, with the file written but not yet given its name.
PRELOAD = """
import fnmatch, os, pathlib, signal
from apache_beam.io.filesystems import FileSystems

def rename_or_die(sources, targets, rename=FileSystems.rename):
    with open(f"writes-{os.getpid()}", "a") as writes:
        print(targets[0], file=writes)
    for trap in pathlib.Path().glob("*.trap"):
        try:
            if fnmatch.fnmatch(targets[0], trap.read_text()):
                trap.rename(trap.with_suffix(".sprung"))
                os.kill(os.getpid(), signal.SIGKILL)
        except FileNotFoundError:
            pass  # The other worker has sprung it.
    rename(sources, targets)

def dask_setup(worker):
    FileSystems.rename = staticmethod(rename_or_die)
"""

TRAPS = {
    "prepare": "*/prepare/general/train-00001.tsv",
    "align": "*/text-2-ids",
    "extract": "*/readings-1",
    "rewrite": "*/rewrite/train/00001-general.tsv",
    "translate": "*/chunk-1-done",
}

FRUGAL = {
    "DASK_DISTRIBUTED__WORKER__PROFILE__ENABLED": "False",
    "DASK_DISTRIBUTED__ADMIN__TICK__INTERVAL": "500ms",
}


@dataclass
class Cluster:
    address: str
    folder: Path

    def writes(self):
        """The paths that each worker process has written."""
        return [path.read_text() for path in self.folder.glob("writes-*")]


@contextmanager
def dask(folder, *arguments):
    line = [sys.executable, "-P", "-m", "dask", *arguments, "--scheduler-file=scheduler.json"]
    line += ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
    with open(folder / f"{arguments[0]}.log", "w") as log:
        process = subprocess.Popen(
            line, cwd=folder, env=os.environ | FRUGAL, stderr=log, start_new_session=True
        )
    try:
        yield process
    finally:
        process.terminate()
        try:
            process.wait(60)
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cluster")
    (folder / "traps.py").write_text(PRELOAD)
    workers = ["--nworkers=2", "--nthreads=1", "--preload=traps.py", f"--local-directory={folder}"]
    with dask(folder, "scheduler", "--port=0") as scheduler, dask(folder, "worker", *workers):
        while not (folder / "scheduler.json").exists():
            assert scheduler.poll() is None, (folder / "scheduler.log").read_text()
            time.sleep(0.1)
        with distributed.Client(scheduler_file=str(folder / "scheduler.json")) as client:
            client.wait_for_workers(2, timeout=300)
            address = client.scheduler.address
        watchdog = threading.Timer(900, scheduler.terminate)  # A hung job then fails.
        watchdog.start()
        yield Cluster(address, folder)
        watchdog.cancel()


def run_every_job(folder, *beam):
    """What the jobs leave. All paths are relative, and the workers stand in another folder."""
    (folder / "config.yaml").write_text(CONFIG)
    sentences = ["Close all tabs.", "The template is empty.", "Copy the files.", "Good morning."]
    # A long blank line ends a chunk at no cost.
    (folder / "in.txt").write_text("".join(f"{line}\n{' ' * 99_999}\n" for line in sentences))
    beam = [*beam, "--temp_location=scratch"]
    with chdir(folder):
        run(load("config.yaml"), "out", until="rewrite", beam=beam)
        with Runner(beam) as runner:
            termbase = Termbase.load(SAMPLE.with_name("glossary.tsv"))
            translate_file("in.txt", "out/batch.txt", termbase, BatchSettings(), runner)
    out = folder / "out"
    assert not list((folder / "scratch").iterdir())
    files = {
        path.relative_to(out).as_posix(): path.read_bytes()
        for path in out.rglob("[!.]*")
        if path.is_file()
    }
    return files | {"examples": list(example_lines(str(out / "rewrite" / "train")))}


@pytest.fixture(scope="module")
def local(tmp_path_factory):
    results = run_every_job(tmp_path_factory.mktemp("local"), "--direct_num_workers=1")
    assert results["align/links-00003.txt"].count(b"-") > 100
    assert "archivo" in results["extract/termbases/software.tsv"].decode()
    assert json.loads(results["rewrite/train/counts.json"])["marked"] > 100
    assert "solapa" in results["batch.txt"].decode()
    return results


def differences(results, local):
    return sorted(name for name in results | local if results.get(name) != local.get(name))


def test_a_cluster_gives_the_same_bytes(cluster, local, tmp_path):
    results = run_every_job(tmp_path, "--runner=dask", f"--dask_client_address={cluster.address}")
    assert not differences(results, local)
    assert sum(str(tmp_path) in writes for writes in cluster.writes()) == 2


def test_so_it_does_when_a_worker_is_killed_in_each_job(cluster, local, tmp_path):
    for job, pattern in TRAPS.items():
        (cluster.folder / f"{job}.trap").write_text(pattern)
    results = run_every_job(tmp_path, f"--dask_scheduler_file={cluster.folder / 'scheduler.json'}")
    assert {path.stem for path in cluster.folder.glob("*.sprung")} == set(TRAPS)
    assert not differences(results, local)


def test_a_workers_input_error_reaches_the_caller_as_it_was(cluster, tmp_path):
    absent = str(tmp_path / "absent")
    with Runner([f"--dask_client_address={cluster.address}"]) as runner:
        with pytest.raises(InputError) as raised:
            runner.map(storage.read_bytes, [absent], title="Reading")
        assert runner.map(abs, [-1, -2], title="Going on") == [1, 2]
    assert str(raised.value).startswith(f"{absent}: cannot read it")
    assert str(raised.value).endswith("Check the path.")


def test_workers_of_another_release_are_refused(cluster, monkeypatch):
    monkeypatch.setattr("concuerda.pipelines.dask_cluster.__version__", "99.0")
    with pytest.raises(InputError, match=r"has version .* Install version 99\.0"):
        Runner([f"--dask_client_address={cluster.address}"])


@pytest.mark.skipif(sys.platform != "linux", reason="it needs /proc")
def test_workers_that_do_not_share_the_scratch_folder_are_refused(cluster, tmp_path):
    unshared = "--temp_location=/proc/self/cwd"  # Each process sees its own folder there.
    with chdir(tmp_path), pytest.raises(InputError, match=r"cannot write in .* --temp_location"):
        Runner([f"--dask_client_address={cluster.address}", unshared])


def test_an_absent_scheduler_file_is_refused(tmp_path):
    with pytest.raises(InputError, match="Start the scheduler first"):
        Runner([f"--dask_scheduler_file={tmp_path / 'absent.json'}"])
