from django.urls import reverse

from bench.harness import people, tables


def test_matches_are_found_by_a_members_or_a_guests_name_or_by_number(admin_client):
    first = tables.deal(people.member("Mina"), people.member("joon"), mode="duel")
    second = tables.deal(people.guest("<b>Ada</b>"), None, None, None, mode="practice")

    def search(term):
        return admin_client.get(reverse("admin:gameplay_match_changelist"), {"q": term})

    terms = ("mina", "<b>ada</b>", first.pk, "min", "9" * 40, "a\1", "")
    found = [list(search(term).context["cl"].result_list) for term in terms]
    assert found == [[first], [second], [first], [], [], [], [second, first]]
    assert "Mina, joon" in search("").text
    assert "&lt;b&gt;Ada" in search("").text


def test_only_a_match_that_staff_may_open_links_to_the_site(admin_client):
    public = tables.deal(people.member("Mina"), people.member("joon"), mode="duel")
    private = tables.deal(people.guest("Ada"), None, None, None, mode="practice")

    def page(match):
        return admin_client.get(reverse("admin:gameplay_match_change", args=[match.pk])).text

    assert f'href="{public.get_absolute_url()}" class="viewsitelink"' in page(public)
    assert "viewsitelink" not in page(private)
