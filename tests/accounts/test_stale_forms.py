"""A form that was opened earlier saves what its user changed, and undoes nothing else."""

import pytest
from django.contrib.auth.models import Group, Permission
from django.core.management import call_command

from accounts.club import admission, site
from accounts.club.models import SignupLink
from accounts.entrance import emails
from bench.harness.people import client_of
from tests.accounts.steps import appoint, set_club, with_address

pytestmark = pytest.mark.django_db


def opened(operator, address):
    """Gives a function that sends the page's form as a browser would, with some fields changed."""
    form = operator.get(address).context["adminform"].form
    shown = {name: form[name].value() for name in form.fields}
    if at := shown.pop("expires_at", None):
        shown |= {"expires_at_0": f"{at:%Y-%m-%d}", "expires_at_1": f"{at:%H:%M:%S}"}

    def send(**changes):
        typed = {name: value for name, value in (shown | changes).items() if value not in (None, False)}
        typed |= {name: text.replace("\n", "\r\n") for name, text in typed.items() if isinstance(text, str)}
        assert operator.post(address, typed).status_code == 302

    return send


def test_the_site_settings_leave_maintenance_and_other_texts_alone(operator):
    set_club(rules="Be kind.\nBe quick.")
    send = opened(operator, "/admin/accounts/club/")
    call_command("maintenance", "on")
    set_club(rules="Be slow.", announcement="Back at six")
    send(name="Oak Street")
    club = site.stored()
    assert (club.name, club.maintenance) == ("Oak Street", True)
    assert (club.rules, club.announcement) == ("Be slow.", "Back at six")

    opened(operator, "/admin/accounts/club/")(maintenance=False, announcement="")
    assert (site.stored().maintenance, site.stored().announcement) == (False, "")


def test_a_users_page_gives_back_no_access_and_no_address_that_has_gone_since(operator, mina):
    appoint(with_address(mina), is_staff=True, is_superuser=True).groups.add(Group.objects.create(name="A"))
    send = opened(operator, f"/admin/accounts/user/{mina.pk}/change/")
    appoint(mina, is_superuser=False, email="").groups.clear()
    send(is_moderator=True)
    mina.refresh_from_db()
    assert (mina.is_moderator, mina.is_staff, mina.is_superuser) == (True, True, False)
    assert (emails.latest(mina), mina.groups.count()) == ("", 0)


def test_a_links_page_does_not_bring_a_revoked_link_back(operator, clock):
    clock.advance(0.5)
    send = opened(operator, f"/admin/accounts/signuplink/{admission.invite(uses=9).pk}/change/")
    clock.advance(30 * 24 * 3600)
    SignupLink.objects.update(is_revoked=True, uses=2)
    send(note="Class 3")
    assert SignupLink.objects.values_list("note", "is_revoked", "uses").get() == ("Class 3", True, 2)


def test_a_groups_page_gives_back_no_permission(operator):
    opened(operator, "/admin/auth/group/add/")(name="Helpers")
    (group := Group.objects.get()).permissions.add(Permission.objects.first())
    send = opened(operator, f"/admin/auth/group/{group.pk}/change/")
    group.permissions.clear()
    send(name="Stewards")
    assert (Group.objects.get().name, group.permissions.count()) == ("Stewards", 0)


def test_staff_who_may_only_look_get_each_page(mina):
    appoint(mina, is_staff=True).user_permissions.set(Permission.objects.filter(codename__startswith="view_"))
    link, group = admission.invite(), Group.objects.create(name="Helpers")
    for page in ("club/1", f"signuplink/{link.pk}", f"user/{mina.pk}"):
        assert client_of(mina).get(f"/admin/accounts/{page}/change/").status_code == 200
    assert client_of(mina).get(f"/admin/auth/group/{group.pk}/change/").status_code == 200
