"""Prometheus metrics. With several workers, `serve` gives them a folder in which to add theirs up."""

import os

from prometheus_client import REGISTRY, CollectorRegistry, Counter, Gauge, Histogram, generate_latest, multiprocess

REQUESTS = Counter("decklog_requests", "Requests answered.", ["route", "status"])
REQUEST_SECONDS = Histogram(
    "decklog_request_seconds", "Time until an answer begins.", buckets=(0.002, 0.01, 0.025, 0.1, 0.25, 1, 5)
)
COMMIT_SECONDS = Histogram(
    "decklog_commit_seconds", "Time that a group commit takes.", buckets=(0.001, 0.005, 0.025, 0.1, 1, 5)
)
COMMANDS = Counter("decklog_commands", "Commands that went into commits.")
STREAMS = Gauge("decklog_streams", "Open streams.", multiprocess_mode="livesum")
REDIS_UP = Gauge("decklog_redis_up", "1 while Redis answers.", multiprocess_mode="livemin")


def exposition() -> bytes:
    if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
        return generate_latest(REGISTRY)
    registry = CollectorRegistry()
    multiprocess.MultiProcessCollector(registry)
    return generate_latest(registry)
