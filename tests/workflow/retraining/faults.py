"""Runs `concuerda` commands with a fault, each in a fork of one process that has the libraries.

A request is a line of JSON. An audit hook watches the files that the command writes, and strikes
at the first whose path fits `at`: with SIGKILL, or by having the kernel fail every later write.
"""

import io
import json
import os
import re
import resource
import signal
import sys
import tempfile
import traceback
from importlib import import_module

from concuerda.cli.main import main
from concuerda.morph.tagging import tag

# The argument that names what each event writes.
WRITTEN = {"open": 0, "os.rename": 1, "os.symlink": 1}
PRELOADED = """torch._dynamo tensorboard.compat.proto.event_pb2 concuerda.training.pytorch.trainer
concuerda.workflow.retraining.attempt concuerda.pipelines.align concuerda.pipelines.extract
concuerda.pipelines.rewrite apache_beam.runners.portability.fn_api_runner"""


def arm(fault, at):
    def watch(event, arguments):
        writes = event in WRITTEN and (event != "open" or arguments[2] & (os.O_WRONLY | os.O_RDWR))
        if writes and re.search(at, str(arguments[WRITTEN[event]])):
            if fault == "kill":
                os.kill(os.getpid(), signal.SIGKILL)
            resource.setrlimit(resource.RLIMIT_FSIZE, (16, 16))  # Room to begin each file.

    sys.addaudithook(watch)


def child(request, pipe):
    os.chdir(request["cwd"])
    tempfile.tempdir = request["cwd"]  # A killed run leaves its scratch files.
    sys.argv[1:] = request["arguments"]
    sys.stdout, sys.stderr, status = io.StringIO(), io.StringIO(), 0
    if request["fault"]:
        arm(request["fault"], request["at"])
    try:
        main()
    except SystemExit as stop:
        status = stop.code
    except BaseException:
        traceback.print_exc()
        status = 99
    with open(pipe, "w") as stream:
        json.dump([sys.stdout.getvalue(), sys.stderr.getvalue()], stream)
    os._exit(status)


def serve():
    for name in PRELOADED.split():
        import_module(name)
    tag([["house"]], "en"), tag([["casa"]], "es")
    for line in sys.stdin:
        reading, writing = os.pipe()
        if not (pid := os.fork()):
            child(json.loads(line), writing)
        os.close(writing)
        with open(reading) as stream:
            printed = json.loads(stream.read() or '["", ""]')
        print(json.dumps([os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]), *printed]), flush=True)


if __name__ == "__main__":
    serve()
