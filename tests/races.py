import threading
from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from core.refusals import Refusal


def race(*calls):
    """Starts the calls together, each on its own connection. Returns each one's result or Refusal."""
    start = threading.Barrier(len(calls))

    def run(call):
        start.wait()
        try:
            return call()
        except Refusal as refusal:
            return refusal
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(run, calls))
