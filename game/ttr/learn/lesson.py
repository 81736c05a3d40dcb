"""What the guide, a tip or a puzzle has to say."""

from typing import NamedTuple


class Lesson(NamedTuple):
    """A rule or an idea in a sentence or two, and what the player should do about it."""

    label: str  # a word or two above the title, such as "2 of 6"
    title: str
    words: str
    task: str = ""
