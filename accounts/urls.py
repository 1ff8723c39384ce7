from allauth.account import views as allauth
from django.urls import include, path, re_path

from accounts.access import member_required
from accounts.views import bots, friends, profiles, settings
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

own_account = [
    path("", settings.page, name="account_settings"),
    path("avatar/", settings.choose_avatar, name="account_avatar"),
    path("email/", settings.change_email, name="account_email"),
    path("download/", settings.download, name="account_download"),
    path("delete/", settings.delete, name="account_delete"),
    path("bots/", bots.page, name="account_bots"),
    path("bots/<int:bot_id>/token/", bots.renew_token, name="bot_renew_token"),
    path("bots/<int:bot_id>/revoke/", bots.revoke_token, name="bot_revoke_token"),
    path("bots/<int:bot_id>/delete/", bots.delete, name="bot_delete"),
]

urlpatterns = [
    path("accounts/", include(entrance)),
    path("settings/", include(own_account)),
    path("friends/", friends.page, name="friends"),
    path("friends/online/", friends.online, name="friends_online"),
    path("friends/<int:user_id>/", friends.button, name="friend_button"),
    path("players/<str:username>/", profiles.profile, name="profile"),
]
