"""Who may come in, and how they log in."""

from config import environment as env

UNO_GUESTS = env.read("UNO_GUESTS", env.switch, "true")
UNO_PRIVATE = env.read("UNO_PRIVATE", env.switch)
UNO_SIGNUP = env.one_of("UNO_SIGNUP", *(("invite", "open") if UNO_PRIVATE else ("open", "invite")), "closed")
UNO_PUSH_HOSTS = env.read("UNO_PUSH_HOSTS", env.hosts)

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["accounts.logins.LimitedBackend"]
SESSION_ENGINE = "core.sessions"
PASSWORD_HASHERS = ["accounts.auth.hashers.Argon2InLine", "accounts.auth.hashers.PBKDF2InLine"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"

ACCOUNT_ADAPTER = "accounts.entrance.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "login": "accounts.entrance.forms.LoginForm",
    "signup": "accounts.entrance.forms.SignupForm",
    "change_password": "accounts.entrance.forms.ChangePasswordForm",
    "reset_password": "accounts.entrance.forms.ResetPasswordForm",
}
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "password2*", "email"]
ACCOUNT_SESSION_REMEMBER = True
# Guests are logged in too, and may still register or log in.
ACCOUNT_AUTHENTICATED_LOGIN_REDIRECTS = False
# accounts/limits.py has the limits.
ACCOUNT_RATE_LIMITS = False
# No log-in waits for an address. accounts/entrance/emails.py asks for its confirmation.
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_CHANGE_EMAIL = True
# Children may share a parent's address.
ACCOUNT_UNIQUE_EMAIL = False
