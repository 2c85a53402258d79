"""The scheduler examples, as far as they can be checked without their schedulers."""

import configparser
import shlex
import subprocess
from pathlib import Path

import pytest
import yaml
from typer.main import get_command

from concuerda.cli.main import build

DEPLOY = Path(__file__).parents[3] / "deploy"


def parsed(arguments):
    """The options, as the real command reads them. Any that it lacks would be left for Beam."""
    name, *rest = arguments
    context = get_command(build(("retrain",))).commands[name].make_context(name, rest)
    assert not context.args
    return context.params


def unit(suffix):
    parser = configparser.ConfigParser(interpolation=None)
    parser.read_string((DEPLOY / f"concuerda-retrain.{suffix}").read_text())
    return parser


@pytest.mark.parametrize(("status", "mailed"), [(0, False), (1, True), (3, True)])
def test_cron_has_output_to_mail_only_when_something_is_wrong(tmp_path, status, mailed):
    line = (DEPLOY / "concuerda.cron").read_text().splitlines()[-1].split(maxsplit=6)[6]
    assert "%" not in line  # Cron would end the command there.
    program = tmp_path / "concuerda"
    program.write_text(f'#!/bin/sh\necho "$@"\nexit {status}\n')
    program.chmod(0o755)
    for place in ("/opt/concuerda/bin", "/var/lib/concuerda"):
        line = line.replace(place, str(tmp_path))
    assert bool(subprocess.check_output(["sh", "-c", line])) == mailed
    assert parsed((tmp_path / "last.log").read_text().split())["out"] == f"{tmp_path}/models"


def test_the_service_writes_only_where_systemd_lets_it():
    service = unit("service")["Service"]
    out = parsed(shlex.split(service["ExecStart"])[1:])["out"]
    caches = [setting.split("=")[1] for setting in service["Environment"].split()]
    assert all(path.startswith(f"/var/lib/{service['StateDirectory']}/") for path in (out, *caches))
    assert unit("timer")["Install"]["WantedBy"] == "timers.target"


def test_the_cronjob_keeps_its_models_on_the_volume():
    claim, cronjob = yaml.safe_load_all((DEPLOY / "cronjob.yaml").read_text())
    job = cronjob["spec"]["jobTemplate"]["spec"]
    (container,), (volume,) = (job["template"]["spec"][key] for key in ("containers", "volumes"))
    (mount,), (rule,) = container["volumeMounts"], job["podFailurePolicy"]["rules"]
    assert volume["persistentVolumeClaim"]["claimName"] == claim["metadata"]["name"]
    assert mount["name"] == volume["name"]
    assert Path(parsed(container["args"])["out"]).is_relative_to(mount["mountPath"])
    assert rule["onExitCodes"]["containerName"] == container["name"]
