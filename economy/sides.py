"""Who plays with whom. The engine ranks by this and the pot is shared by it, so it imports nothing."""


def side_of(seat: int, *, teams: bool) -> tuple[int, ...]:
    """The seat, and its partner if it has one."""
    return (seat % 2, seat % 2 + 2) if teams else (seat,)


def opponents(seat: int, seats: int, *, teams: bool) -> list[int]:
    return [other for other in range(seats) if other not in side_of(seat, teams=teams)]
