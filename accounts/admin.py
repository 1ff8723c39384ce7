from allauth.account import admin as account_admin
from allauth.socialaccount import admin as social_admin
from django.contrib import admin
from django.contrib.auth.models import Group

from accounts.club.admin import ClubAdmin, SignupLinkAdmin
from accounts.club.models import Club, SignupLink
from accounts.models import User
from accounts.user_admin import GroupAdmin, UserAdmin

admin.site.unregister(Group)
admin.site.register(Group, GroupAdmin)
admin.site.register(User, UserAdmin)
admin.site.register(Club, ClubAdmin)
admin.site.register(SignupLink, SignupLinkAdmin)

# An address is changed on the user's page, and only its owner may confirm it. Providers come from the
# settings, no token is kept, and only its owner may join an account to one.
admin.site.unregister(
    [account_admin.EmailAddress, social_admin.SocialApp, social_admin.SocialToken, social_admin.SocialAccount]
)
