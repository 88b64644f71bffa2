"""Run a function in a process of its own.

Parsing and tokenising a large file hold the interpreter's lock, and every other visitor would wait.
"""

import pickle
import subprocess
import sys
from collections.abc import Callable
from typing import TypeVar

from logit_core import InputError

Result = TypeVar("Result")

# The pickles pass between two of our own processes, through pipes. No visitor's bytes are ever unpickled.
_HELPER = """
import pickle, sys
sys.path[:] = pickle.load(sys.stdin.buffer)
work = pickle.load(sys.stdin.buffer)
try:
    result = work()
except Exception as error:
    result = error
pickle.dump(result, sys.stdout.buffer, protocol=5)
"""


def run_in_subprocess(work: Callable[[], Result]) -> Result:
    """`work` must be a `partial` of a function in logit_core."""
    command = [sys.executable, "-P", "-c", _HELPER]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as helper:
        assert helper.stdin and helper.stdout
        try:
            for message in (sys.path, work):
                pickle.dump(message, helper.stdin, protocol=5)
            helper.stdin.close()
            result = pickle.load(helper.stdout)
        except (EOFError, OSError, pickle.UnpicklingError) as error:
            raise InputError("reader_stopped") from error
    if isinstance(result, Exception):
        raise result
    return result
