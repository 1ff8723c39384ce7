"""The providers of single sign-on, the accounts that members have at them, and how long their word lasts."""
