from django.dispatch import Signal

# The books are being audited, while play goes on. Each receiver returns its findings, as sentences.
auditing = Signal()

# An audit has ended. `first_finding` is empty if the books add up.
audited = Signal()

# The member `user_id` has become able to pay an entry, or unable to. Sent after the commit.
can_pay_changed = Signal()
