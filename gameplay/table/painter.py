from gameplay.matches.table_view import TableView


class Painter:
    """One socket's HTML."""

    def __init__(self, language: str) -> None:
        self.language = language

    def update(self, table: TableView) -> str:
        return f'<div id="state" data-version="{table.version}"></div>'

    def clock(self, now: int) -> str:
        return f'<div id="clock" data-now="{now}"></div>'

    def emote(self, seat: int, emote: str) -> str:
        return f'<div id="emote" data-seat="{seat}" data-emote="{emote}"></div>'
