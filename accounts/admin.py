from allauth.account import admin as account_admin
from allauth.socialaccount import admin as social_admin
from django.contrib import admin

from accounts.club.admin import ClubAdmin, SignupLinkAdmin
from accounts.club.models import Club, SignupLink
from accounts.identity.admin import UserAdmin
from accounts.models import User

admin.site.register(User, UserAdmin)
admin.site.register(Club, ClubAdmin)
admin.site.register(SignupLink, SignupLinkAdmin)

# An address is changed on the user's page, and allauth's table only holds copies. Providers come from the
# settings, no token is kept, and only its owner may join an account to one.
admin.site.unregister(
    [account_admin.EmailAddress, social_admin.SocialApp, social_admin.SocialToken, social_admin.SocialAccount]
)
