"""What a member can wear at the table, beyond what everyone has. The shop decides who owns which."""

from django.utils.translation import pgettext_lazy

# static/looks/backs/
CARD_BACKS = {
    "candy": pgettext_lazy("a look", "Candy"),
    "waves": pgettext_lazy("a look", "Waves"),
    "forest": pgettext_lazy("a look", "Forest"),
    "sunset": pgettext_lazy("a look", "Sunset"),
    "blossom": pgettext_lazy("a look", "Blossom"),
    "circuit": pgettext_lazy("a look", "Circuit"),
    "galaxy": pgettext_lazy("a look", "Galaxy"),
    "royal": pgettext_lazy("a look", "Royal"),
    "mask": pgettext_lazy("a look", "Masquerade"),
    "phoenix": pgettext_lazy("a look", "Phoenix"),
    "summit": pgettext_lazy("a look", "Summit"),
}
# static/looks/tables/
TABLE_CLOTHS = {
    "baize": pgettext_lazy("a look", "Green baize"),
    "wood": pgettext_lazy("a look", "Old oak"),
    "picnic": pgettext_lazy("a look", "Picnic"),
    "lagoon": pgettext_lazy("a look", "Lagoon"),
    "neon": pgettext_lazy("a look", "Neon"),
    "aurora": pgettext_lazy("a look", "Aurora"),
    "marble": pgettext_lazy("a look", "Black marble"),
}
# static/avatars/
AVATARS = {
    "hedgehog": pgettext_lazy("a look", "Hedgehog"),
    "bee": pgettext_lazy("a look", "Bee"),
    "otter": pgettext_lazy("a look", "Otter"),
    "raccoon": pgettext_lazy("a look", "Raccoon"),
    "sloth": pgettext_lazy("a look", "Sloth"),
    "llama": pgettext_lazy("a look", "Llama"),
    "octopus": pgettext_lazy("a look", "Octopus"),
    "flamingo": pgettext_lazy("a look", "Flamingo"),
    "chameleon": pgettext_lazy("a look", "Chameleon"),
    "shark": pgettext_lazy("a look", "Shark"),
    "unicorn": pgettext_lazy("a look", "Unicorn"),
    "dragon": pgettext_lazy("a look", "Dragon"),
    "wolf": pgettext_lazy("a look", "Wolf"),
    "lion": pgettext_lazy("a look", "Lion"),
}
# static/looks/emotes/, with a folder for each set
EMOTE_SETS = {
    "cats": pgettext_lazy("a look", "Cat faces"),
    "party": pgettext_lazy("a look", "Party"),
}
# What each set lets its wearer say, by the name that the socket uses.
EMOTES = {
    "cats": {
        "cat_purr": pgettext_lazy("an emote", "Purr…"),
        "cat_hiss": pgettext_lazy("an emote", "Hiss!"),
        "cat_sly": pgettext_lazy("an emote", "Who? Me?"),
        "cat_nap": pgettext_lazy("an emote", "So sleepy…"),
        "cat_plead": pgettext_lazy("an emote", "Have mercy!"),
        "cat_love": pgettext_lazy("an emote", "Love it!"),
    },
    "party": {
        "party_hooray": pgettext_lazy("an emote", "Hooray!"),
        "party_fire": pgettext_lazy("an emote", "On fire!"),
        "party_clap": pgettext_lazy("an emote", "Bravo!"),
        "party_luck": pgettext_lazy("an emote", "Good luck!"),
        "party_popcorn": pgettext_lazy("an emote", "What a show!"),
        "party_crown": pgettext_lazy("an emote", "You rule!"),
    },
}
