"""Runs the real site on loopback, in either mode, for `scripts/stack`, tests, the drill and benchmarks.

with Stack(folder, web=2, workers=2) as site:
    site.url, site.env, site.processes["web1"].pid, site.manage("audit_ledger")
"""

from deploy.stack.process import Process, StackError, free_port
from deploy.stack.services import Postgres, missing_programs
from deploy.stack.sites import Embedded, Site, Stack

__all__ = ["Embedded", "Postgres", "Process", "Site", "Stack", "StackError", "free_port", "missing_programs"]
