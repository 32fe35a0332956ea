"""A program: when its input closes, it ends the process PID with all that it started.

It imports nothing of Surefoot until then, so that it starts at once and stays small.
"""

import sys
import time

if __name__ == "__main__":
    sys.stdin.buffer.read()

    from surefoot.tools.commands import signal_group

    signal_group(int(sys.argv[1]), force=False)
    time.sleep(float(sys.argv[2]))
    signal_group(int(sys.argv[1]), force=True)
