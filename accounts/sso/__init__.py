"""Single sign-on. Allauth speaks to the providers; who gets which account is decided here."""
