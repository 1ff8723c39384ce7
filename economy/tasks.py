import logging
from itertools import islice

from celery import shared_task

from economy.audit import findings

logger = logging.getLogger(__name__)

MOST_LOGGED = 20


@shared_task
def audit() -> None:
    if faults := list(islice(findings(), MOST_LOGGED)):
        logger.error("The ledger audit failed; `audit_ledger` lists every finding. %s", " ".join(faults))
