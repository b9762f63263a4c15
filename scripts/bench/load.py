"""The peer and the stopwatch of load.ts.

load.py group FILE        loads FILE with pandas and prints its sales by branch
load.py measure COMMAND…  runs COMMAND and prints its output, wall time and peak memory
"""

import json
import sys


def group(path):
    import pandas

    totals = pandas.read_csv(path, thousands=",").groupby("branch")["sales"].sum()
    print(json.dumps({"rows": list(totals.items())}))


def measure(*command):
    import resource
    import subprocess
    import time

    started_at, started = time.time(), time.perf_counter()
    output = subprocess.check_output(command, text=True)
    seconds = time.perf_counter() - started
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    cost = {"startedAt": started_at, "seconds": seconds, "megabytes": peak / 1e6}
    print(json.dumps({**cost, "output": json.loads(output)}))


{"group": group, "measure": measure}[sys.argv[1]](*sys.argv[2:])
