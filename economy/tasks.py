import logging
from itertools import islice

from celery import shared_task

from economy import signals
from economy.audit import findings

logger = logging.getLogger(__name__)

MOST_LOGGED = 20


@shared_task
def audit() -> None:
    faults = list(islice(findings(), MOST_LOGGED))
    signals.audited.send(None, first_finding="".join(faults[:1]))
    if faults:
        logger.error("The ledger audit failed; `audit_ledger` lists every finding. %s", " ".join(faults))
