"""A forked child works, or is told to spawn. Each case has a fresh parent."""

import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")

PROGRAM = """
import os, signal, moderngl, numpy as np, gazeplug as gp
frame = np.zeros((36, 64, 3), np.uint8)
{parent}
if pid := os.fork():
    os._exit(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
signal.alarm(60)
try:
    {child}
except gp.ContextError as error:
    print(error)
"""
OWN_HOOK = "print(gp.GazeHook(gp.PushSource(), blocking=True).update(frame).state)"
USED = "hook = gp.GazeHook(None, blocking=True); hook.update(frame)"


@pytest.mark.parametrize(
    ("parent", "child", "printed"),
    [
        ("", OWN_HOOK, "lost"),
        (USED, OWN_HOOK, "spawn"),
        (USED + "; hook.close()", OWN_HOOK, "spawn"),
        (USED, "hook.update(frame)", "spawn"),
        (USED, "hook.close(); print('closed')", "closed"),
        (USED, "gp.headless_context()", "spawn"),
        ("ctx = moderngl.create_context(standalone=True, backend='egl')", OWN_HOOK, "spawn"),
        (
            "source = gp.open_source('udp:0'); source._lock.acquire(); source._draining.acquire()",
            "source.read(); print(source.status.message); source.close()",
            "Spawn",
        ),
    ],
    ids=["no GL yet", "own hook", "after close", "same hook", "closing", "context", "host's GL", "source"],
)
def test_a_forked_child_never_hangs(parent, child, printed):
    command = [sys.executable, "-c", PROGRAM.format(parent=parent, child=child)]
    assert printed in subprocess.check_output(command, text=True)
