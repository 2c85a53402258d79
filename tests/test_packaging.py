"""The archives that users and Beam's workers install, tried away from the checkout."""

import os
import shutil
import subprocess
import sys
import tarfile
import venv
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
NOT_SHIPPED = {"benchmarks", "configs", "deploy", "docker", "docs", "scripts", "tests"}
MADE_BY_USE = ("build", "dist", "runs", "*.egg-info", "__pycache__", ".*")
LITTER = (".venv/lib/a.py", "runs/demo/a.tsv", "build/a.txt", "training_data/__init__.py", "a.tsv")

# What Beam does with --setup_file, which the runner sets for a cluster.
STAGE = """
import sys
from apache_beam.options.pipeline_options import SetupOptions
from apache_beam.runners.portability.stager import Stager
from concuerda.pipelines.options import beam_options

setup_file = beam_options(["--runner=FlinkRunner"]).view_as(SetupOptions).setup_file
Stager._build_setup_package(setup_file, sys.argv[1])
"""

USE = """
import sys
import concuerda.workflow.run
from concuerda.cli.main import build
from concuerda.morph import inflect
from concuerda.workflow.config import SAMPLE, load

build()
load(SAMPLE)
assert inflect("inducir", "VERB", "Mood=Ind|Number=Sing|Person=3|Tense=Past") == "indujo"
own = [module for name, module in sys.modules.items() if name.split(".")[0] == "concuerda"]
assert all(module.__file__.startswith(sys.prefix) for module in own)
"""


def call(*words, cwd, stdin=""):
    variables = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(
        words, cwd=cwd, env=variables, input=stdin, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def files_below(folder):
    paths = (path for path in folder.rglob("*") if "__pycache__" not in path.parts)
    return {path.relative_to(folder).as_posix() for path in paths if path.is_file()}


def install(archive, folder):
    """A new environment, which borrows this one's libraries and holds no other concuerda."""
    venv.create(folder, symlinks=True)
    python = folder / "bin" / "python"
    (site,) = folder.glob("lib/*/site-packages")
    # Folders named in a .pth file are searched, but their own .pth files are not run.
    libraries = [path for path in sys.path if path.endswith("-packages")]
    (site / "libraries.pth").write_text("\n".join(libraries))
    absent = "import importlib.util as u; assert not u.find_spec('concuerda')"
    call(python, "-c", absent, cwd=folder)
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--no-cache-dir"]
    pip = [python, "-m", "pip", "install", "--ignore-installed", "--no-compile"]
    call(*pip, *offline, archive, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """A copy to build in, and the files that belong in an installation."""
    folder = tmp_path_factory.mktemp("source") / "checkout"
    shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(*MADE_BY_USE))
    wanted = {
        name
        for name in files_below(folder)
        if name.split("/")[0] not in NOT_SHIPPED and ("/" in name or name.endswith(".py"))
    }
    assert {"starter/network/model.bin", "sample/config.yaml", "setup.py"} <= wanted
    for name in LITTER:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()
    return folder, wanted | {"README.md", "py.typed"}


@pytest.fixture(scope="module")
def wheel(checkout, tmp_path_factory):
    out = tmp_path_factory.mktemp("wheel")
    build = "import sys; from setuptools.build_meta import build_wheel; build_wheel(sys.argv[1])"
    call(sys.executable, "-P", "-c", build, out, cwd=checkout[0])
    return next(out.glob("*.whl"))


@pytest.fixture(scope="module")
def from_wheel(wheel, tmp_path_factory):
    return install(wheel, tmp_path_factory.mktemp("from-wheel"))


@pytest.fixture(scope="module")
def sdist_of_checkout(checkout, tmp_path_factory):
    from apache_beam.runners.portability.stager import Stager

    out = tmp_path_factory.mktemp("sdist")
    return Path(Stager._build_setup_package(str(checkout[0] / "setup.py"), str(out)))


@pytest.fixture(scope="module")
def sdist_of_installation(from_wheel, tmp_path_factory):
    out = tmp_path_factory.mktemp("sdist")
    before = files_below(from_wheel)
    call(from_wheel / "bin" / "python", "-c", STAGE, out, cwd=out)
    assert files_below(from_wheel) == before, "an installation may be read-only"
    return next(out.glob("*.tar.gz"))


@pytest.fixture(scope="module")
def from_sdist(sdist_of_installation, tmp_path_factory):
    return install(sdist_of_installation, tmp_path_factory.mktemp("from-sdist"))


def test_the_wheel_holds_the_product_and_nothing_else(checkout, wheel):
    with zipfile.ZipFile(wheel) as archive:
        names = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert names == {f"concuerda/{name}" for name in checkout[1]}


@pytest.mark.parametrize("sdist", ["sdist_of_checkout", "sdist_of_installation"])
def test_so_does_the_archive_that_beam_sends_to_workers(checkout, sdist, request):
    with tarfile.open(request.getfixturevalue(sdist)) as archive:
        names = {member.name.split("/", 1)[1] for member in archive if member.isfile()}
    metadata = {"PKG-INFO", "setup.cfg", "pyproject.toml", "MANIFEST.in"}
    assert {name for name in names - metadata if ".egg-info/" not in name} == checkout[1]


@pytest.mark.parametrize("environment", ["from_wheel", "from_sdist"])
def test_an_installation_works_away_from_the_checkout(environment, request, tmp_path):
    programs = request.getfixturevalue(environment) / "bin"
    call(programs / "python", "-c", USE, cwd=tmp_path)
    (tmp_path / "terms.tsv").write_text("tab\tsolapa\n")
    line = [programs / "concuerda", "translate", "--termbase", "terms.tsv"]
    assert "solapa" in call(*line, cwd=tmp_path, stdin="Close all tabs.")
