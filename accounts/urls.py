from allauth.account import views as allauth
from django.urls import include, path, re_path

from accounts.access import member_required
from accounts.views.entrance import needs_mail, unless_member

# Allauth's own list also has pages for log-in codes, many addresses and a first password for a guest.
entrance = [
    path("signup/", unless_member(allauth.signup), name="account_signup"),
    path("login/", unless_member(allauth.login), name="account_login"),
    path("logout/", allauth.logout, name="account_logout"),
    path("inactive/", allauth.account_inactive, name="account_inactive"),
    path("password/change/", member_required(allauth.password_change), name="account_change_password"),
    path("password/reset/", needs_mail(allauth.password_reset), name="account_reset_password"),
    path("password/reset/done/", needs_mail(allauth.password_reset_done), name="account_reset_password_done"),
    path(
        "password/reset/key/done/",
        allauth.password_reset_from_key_done,
        name="account_reset_password_from_key_done",
    ),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]{1,13})-(?P<key>[-0-9A-Za-z]+)/$",
        allauth.password_reset_from_key,
        name="account_reset_password_from_key",
    ),
]

urlpatterns = [path("accounts/", include(entrance))]
