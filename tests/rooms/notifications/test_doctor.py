from config.doctor import services
from tests.rooms.notifications.steps import deliver, invite


def test_a_service_that_refuses_is_wrong_unless_most_devices_are_spared(
    service, phone_of, mina, jun, room, settings
):
    assert services.push().level == "warning"
    settings.UNO_PUBLIC_URL = "https://uno.test"
    phone_of(jun, 403)
    assert services.push() == ("ok", "None is failing. Devices that have them on: 1.")

    invite(mina, room, jun)
    deliver()
    assert services.push().level == "wrong" and f"{service.host} (403)" in services.push().text
    phone_of(mina), phone_of(mina)
    assert services.push().level == "warning"
