from allauth.account import views as allauth
from allauth.socialaccount.providers.kakao import views as kakao
from allauth.socialaccount.providers.openid_connect import views as oidc
from allauth.socialaccount.providers.weixin import views as weixin
from django.urls import include, path, re_path
from django.views.generic import TemplateView

from accounts.views import (
    bots,
    first_operator,
    friends,
    manifest,
    moderation,
    notifications,
    profiles,
    reports,
    settings,
    sso,
)
from accounts.views.entrance import NewPasswordView, if_admitted, needs_mail, needs_password, unless_member

# Allauth's own list also has pages for log-in codes, many addresses and a first password for a guest.
entrance = [
    path("signup/", unless_member(if_admitted(allauth.signup)), name="account_signup"),
    path("first-operator/", first_operator.page, name="first_operator"),
    path("login/", unless_member(allauth.login), name="account_login"),
    path("logout/", allauth.logout, name="account_logout"),
    path("inactive/", reports.suspended, name="account_inactive"),
    path("password/change/", needs_password(allauth.password_change), name="account_change_password"),
    path("password/reset/", needs_mail(allauth.password_reset), name="account_reset_password"),
    path("password/reset/done/", needs_mail(allauth.password_reset_done), name="account_reset_password_done"),
    path(
        "password/reset/key/done/",
        allauth.password_reset_from_key_done,
        name="account_reset_password_from_key_done",
    ),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]{1,13})-(?P<key>[-0-9A-Za-z]+)/$",
        NewPasswordView.as_view(),
        name="account_reset_password_from_key",
    ),
]

# Allauth looks the callbacks up by these names. Each answers 404 unless its provider is set up.
single_sign_on = [
    path("sso/signup/", sso.signup, name="sso_signup"),
    path("sso/<slug:provider_id>/login/", sso.start, name="sso_start"),
    path("sso/<slug:provider_id>/connect/", sso.connect, name="sso_connect"),
    path("sso/<slug:provider_id>/disconnect/", sso.disconnect, name="sso_disconnect"),
    path(
        "oidc/sso/login/callback/",
        sso.callback(oidc.callback, "sso"),
        {"provider_id": "sso"},
        name="openid_connect_callback",
    ),
    path("weixin/login/callback/", sso.callback(weixin.oauth2_callback, "weixin"), name="weixin_callback"),
    path("kakao/login/callback/", sso.callback(kakao.oauth2_callback, "kakao"), name="kakao_callback"),
]

own_account = [
    path("", settings.page, name="account_settings"),
    path("avatar/", settings.choose_avatar, name="account_avatar"),
    path("name/", settings.change_name, name="account_name"),
    path("email/", settings.change_email, name="account_email"),
    path("email/resend/", settings.resend_confirmation, name="account_resend_confirmation"),
    path("email/confirm/<str:key>/", settings.confirm_email, name="account_confirm_email"),
    path("download/", settings.download, name="account_download"),
    path("delete/", settings.delete, name="account_delete"),
    path("notices/", reports.unread_acts, name="account_notices"),
    path("bots/", bots.page, name="account_bots"),
    path("bots/<int:bot_id>/token/", bots.renew_token, name="bot_renew_token"),
    path("bots/<int:bot_id>/revoke/", bots.revoke_token, name="bot_revoke_token"),
    path("bots/<int:bot_id>/delete/", bots.delete, name="bot_delete"),
]

urlpatterns = [
    path("accounts/", include([*entrance, *single_sign_on])),
    path("settings/", include(own_account)),
    path("notifications/subscribe/", notifications.subscribe, name="notifications_subscribe"),
    path("notifications/unsubscribe/", notifications.unsubscribe, name="notifications_unsubscribe"),
    path("notifications/choose/", notifications.choose, name="notifications_choose"),
    path("service-worker.js", notifications.service_worker, name="service_worker"),
    path("friends/", friends.page, name="friends"),
    path("friends/online/", friends.online, name="friends_online"),
    path("friends/<int:user_id>/", friends.button, name="friend_button"),
    path("players/<str:username>/", profiles.profile, name="profile"),
    path("club/", TemplateView.as_view(template_name="accounts/club/about.html"), name="club"),
    path("club/manifest.json", manifest.named, name="club_manifest"),
    path("report/<int:user_id>/", reports.report, name="report"),
    path("moderation/", moderation.queue, name="moderation_queue"),
    path("moderation/log/", moderation.log_page, name="moderation_log"),
    path("moderation/players/<int:user_id>/", moderation.person, name="moderation_person"),
]
