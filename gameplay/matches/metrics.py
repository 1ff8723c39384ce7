from prometheus_client import Histogram

_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.2, 0.3, 0.5, 1, 2.5, 5)

MOVE_LATENCY = Histogram("uno_move_seconds", "From a command's arrival to its commit", buckets=_SECONDS)
CLOCK_LATENESS = Histogram(
    "uno_clock_lateness_seconds", "From when something was due in a match to its commit", buckets=_SECONDS
)
