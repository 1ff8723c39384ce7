"""Finds the words that a person would see or hear."""

import re
from html.parser import HTMLParser

LANGUAGES = ["ko", "zh-hans"]

SPOKEN_ATTRIBUTES = {"alt", "aria-label", "aria-description", "hx-confirm", "label", "placeholder", "title"}
SPOKEN_METAS = {"description", "og:description", "og:image:alt", "og:title"}
UNTRANSLATED_TAGS = {"code", "kbd"}
# Codes, hashes, addresses, settings and headers, then names and abbreviations: a code may begin with one.
SAME_EVERYWHERE = re.compile(
    r"\b[A-Z\d]{4}-[A-Z\d]{4}\b|\b[a-f\d]{8,}\b|http\S+|\?\w+="
    r"|\b[A-Z]+(_[A-Z]+)+\b|X-Forwarded-\w+|\bHost\b|\bOrigin\b|HTTPS|DNS|NTP|Wi-Fi|Debian|Ubuntu|Tailscale"
    r"|Together\s*Uno|UNO|Mattel|Kakao|English|Bot [A-Z]\w+|Cookie|JavaScript|WebSocket|CSV|JSON|QR|UTC",
    re.ASCII,
)


class Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.texts, self.in_code = [], False

    def handle_starttag(self, tag, attrs):
        self.in_code |= tag in UNTRANSLATED_TAGS
        values = {name: value or "" for name, value in attrs}
        for name, value in values.items():
            # Scripts take their sentences from data attributes.
            if name in SPOKEN_ATTRIBUTES or (name.startswith("data-") and re.match(r"\s*[A-Z][a-z]", value)):
                self.texts.append(value)
        if tag == "meta" and values.get("name", values.get("property")) in SPOKEN_METAS:
            self.texts.append(values["content"])

    def handle_endtag(self, tag):
        self.in_code &= tag not in UNTRANSLATED_TAGS

    def handle_data(self, data):
        if not self.in_code:
            self.texts.append(data)


def english_in(html):
    reader = Reader()
    reader.feed(html)
    reader.close()
    return [text.strip() for text in reader.texts if re.search("[A-Za-z]{2}", SAME_EVERYWHERE.sub("", text))]
