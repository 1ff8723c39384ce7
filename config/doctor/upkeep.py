"""The disk and the backups."""

from django.conf import settings
from django.template.defaultfilters import filesizeformat
from django.utils.timesince import timesince
from django.utils.translation import gettext as _

from accounts.models import User
from config.doctor.findings import Finding, ok, warning, wrong
from config.models import JobRun
from config.operating import backup_folder, disks, schema
from core import clock

COMMAND = "together-uno backup"


def disk() -> Finding | None:
    folders = (settings.UNO_DATA_DIR, settings.UNO_BACKUP_DIR)
    found = [(disk, folder) for folder in folders if (disk := disks.disk_of(folder))]
    if not found:
        return None
    worst, folder = min(found, key=lambda each: (not each[0].is_low, each[0].free))
    facts = {"size": filesizeformat(worst.free), "folder": folder}
    if not worst.is_low:
        return ok(_("%(size)s is free."), **facts)
    text = _("Only %(size)s is free in %(folder)s. Delete old backups, or make the disk larger.")
    return (wrong if worst.free < backup_folder.LEFT_FREE_BYTES else warning)(text, **facts)


def backup() -> Finding:
    folder, run = settings.UNO_BACKUP_DIR, JobRun.objects.filter(job=JobRun.Job.BACKUP).first()
    if not folder:
        return warning(_("Nightly backups are off. Set UNO_BACKUP_DIR to a folder."))
    if run and run.trouble:
        text = _("The last try failed: %(cause)s Put that right, and run: %(command)s")
        return wrong(text, cause=run.trouble, command=COMMAND)
    made = run and run.succeeded_at
    first_user = User.objects.order_by("pk").values_list("date_joined", flat=True).first()
    owed_since = made or (first_user and max(first_user, schema.made_at()))
    if owed_since and clock.now() - owed_since > JobRun.OVERDUE:
        text = _("None has been made for %(span)s. Read the site’s log, and run: %(command)s")
        return wrong(text, span=timesince(owed_since, clock.now()), command=COMMAND)
    if not made:
        return ok(_("The first is made a minute after someone signs up."))
    # In scaled mode, only the workers' machines need have the folder.
    if (folder.is_dir() or not settings.REDIS_URL) and not backup_folder.latest(folder):
        return warning(_("There is none in %(folder)s. Run: %(command)s"), folder=folder, command=COMMAND)
    return ok(_("%(span)s ago"), span=timesince(made, clock.now()))
