"""The window's repainter, against a plain canvas that paints everything each time."""

from random import Random

import numpy as np
import pygame

from game.shell.window.repainting import Repainter
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.layout import Box

SIZE, SCALE = (300, 200), 1.25


def themed(canvas):
    canvas.fill(canvas.box, theme.LINE)


def any_mark(chance):
    box = Box(*(chance.uniform(-10, most) for most in (220, 150)), 10 + chance.random() * 90, 30)
    ink = f"#{chance.randrange(1 << 24):06X}"

    alpha = chance.choice(["", "80"])
    picture = pygame.Surface((120, 90))
    picture.fill(ink)
    picture.set_colorkey(chance.choice([None, ink]))

    def clipped(canvas):
        with canvas.clipped(box):
            canvas.circle(box[:2], 25, ink)

    def by_hand(canvas):
        canvas.surface.fill(ink, canvas.pixels(box))

    def in_part(canvas):
        """The same call as other marks make, but within a clip of its own."""
        with canvas.clipped(box):
            canvas.part(themed)

    marks = [
        lambda canvas: canvas.fill(box, ink + alpha),
        lambda canvas: canvas.rect(box, ink, 8, theme.LINE),
        lambda canvas: canvas.text("Frontier", box, theme.PROSE, ink),
        lambda canvas: canvas.stroke([box[:2], (box.right, box.bottom), (9, 9)], ink, box.w / 12),
        lambda canvas: canvas.rect(box.inset(-50), ink + alpha, 20),
        lambda canvas: canvas.blit(picture, box.centre),
        clipped,
        lambda canvas: canvas.part(Canvas.rect, box, ink),
        in_part,
    ]
    return by_hand if chance.random() < 0.03 else chance.choice(marks)


def draw(canvas, marks):
    canvas.fill(canvas.box, theme.WINDOW)
    for mark in marks:
        mark(canvas)


def test_marks_may_come_go_repeat_and_change_places(driver):
    chance, repainter, window = Random(1), Repainter(), pygame.Surface(SIZE)
    marks = [any_mark(chance) for _ in range(8)]
    for step in range(150):
        moved = marks.pop(chance.randrange(len(marks)))
        added = chance.choice([moved, chance.choice(marks), any_mark(chance), any_mark(chance)])
        marks.insert(chance.randrange(len(marks) + 1), added)
        theme.use(light=step % 40 > 30)
        draw(repainter.begin(window, SCALE), marks)
        repainter.end()
        draw(Canvas(whole := pygame.Surface(SIZE), SCALE), marks)
        seen, right = (pygame.surfarray.array3d(each).astype(int) for each in (window, whole))
        assert np.abs(seen - right).max() <= 2


def test_a_hover_leaves_the_rest_alone_until_the_system_has_spoiled_it(driver):
    stain, ground = pygame.Color("#FF00FF"), driver.screen().get_at((2, 2))
    driver.screen().set_at((2, 2), stain)
    driver.hover("Settings")
    assert driver.screen().get_at((2, 2)) == stain
    driver.post(pygame.WINDOWEXPOSED)
    assert driver.screen().get_at((2, 2)) == ground
