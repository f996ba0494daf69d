"""Replays the journal of a build through remote-run as if the nodes had more cores.

A call's remote steps come in stages: a compile's scans, its device passes, its host pass; a link's
backend steps. Before each stage the call works on the login node, for an equal share of the CPU time
that was measured there. Links wait for all compiles. It assumes free nodes of this machine's speed,
and no network time.
"""
import argparse
import heapq
import json
from collections import defaultdict

STAGES = ("other", "device-pass", "host-pass", "backend")

parser = argparse.ArgumentParser()
parser.add_argument("journal")
parser.add_argument("cores", type=int, nargs="+")
parser.add_argument("--local-seconds", type=float, required=True, help="CPU time of the whole build here")
parser.add_argument("--local-cores", type=int, default=2, help="0: the nodes' own, as on one machine")
parser.add_argument("--trip-seconds", type=float, default=0.1, help="a node's work around each step")
options = parser.parse_args()

seconds = defaultdict(lambda: defaultdict(list))
with open(options.journal, encoding="utf-8") as journal:
    for step in map(json.loads, journal):
        if step["served"] == "ran-remotely":
            seconds[step["output"]][step["kind"]].append(step["cpu_us"] / 1e6 + options.trip_seconds)
calls = [[kinds[stage] for stage in STAGES if stage in kinds] for kinds in seconds.values()]
is_link = ["host-pass" not in kinds for kinds in seconds.values()]
local_share = options.local_seconds / sum(map(len, calls))


def run(cores, ready, length):
    """Gives the work to the core that is free first, and returns when it ends."""
    end = max(heapq.heappop(cores), ready) + length
    heapq.heappush(cores, end)
    return end


def simulate(node_cores):
    nodes, login, end = [0.0] * node_cores, [0.0] * options.local_cores, 0.0
    login = login or nodes
    for links in (False, True):
        due = [(end, call, 0) for call in range(len(calls)) if is_link[call] == links]
        while due:
            ready, call, stage = heapq.heappop(due)
            ready = run(login, ready, local_share)
            ready = max(run(nodes, ready, length) for length in sorted(calls[call][stage], reverse=True))
            end = max(end, ready)
            if stage + 1 < len(calls[call]):
                heapq.heappush(due, (ready, call, stage + 1))
    return end


for count in options.cores:
    print(f"{count} cores: {simulate(count):.1f} s")
print(f"The longest call takes {max(sum(map(max, call)) for call in calls):.1f} s on the nodes.")
