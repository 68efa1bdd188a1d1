"""The pictures that stand for people and bots. Each is a file named for its key."""

from django.templatetags.static import static

PICTURES = {
    "cat": "Cat",
    "sunflower": "Sunflower",
    "owl": "Owl",
    "boat": "Sailing boat",
    "fox": "Fox",
    "strawberry": "Strawberry",
    "dog": "Dog",
    "lighthouse": "Lighthouse",
    "robin": "Robin",
    "tulip": "Tulip",
    "bear": "Bear",
    "wool": "Ball of wool",
    "frog": "Frog",
    "hen": "Hen",
    "rabbit": "Rabbit",
    "bee": "Bee",
}

# Nobody can choose these, so a bot is known at a glance.
BOT_PICTURES = ("teapot", "biscuit", "kettle", "ladle", "pepper", "crumpet", "whisk", "thimble")

# Fixed at sixteen, so that a picture added later changes nobody's.
_GIVEN = tuple(PICTURES)[:16]


def given_to(user_id: int) -> str:
    """A default picture. People who sign up one after another get different ones."""
    return _GIVEN[user_id % len(_GIVEN)]


def of_bot(name: str) -> str:
    return name.lower() if name.lower() in BOT_PICTURES else BOT_PICTURES[0]


def url(key: str) -> str:
    return static(f"accounts/pictures/{key}.svg")
