import pygame
import pytest

from game.shell.dialogs.dialog import Message
from game.shell.scene import Scene
from game.ui import shapes, theme, widgets
from game.ui.camera import Camera
from game.ui.layout import Box
from game.ui.scroll import scrolling
from game.ui.text_field import TextField, text_field


class Sampler(Scene):
    """A scene with one widget of each kind, which records what they report in `heard`."""

    def __init__(self, app):
        super().__init__(app)
        self.heard = []
        self.field = TextField("old", longest=6)
        self.choice = 1

    def draw(self, ui):
        go, stop, field, choice, slider, rows = Box(0, 0, 300, 600).rows(6, 10)
        widgets.button(ui, go, "Go", lambda: self.heard.append("go"), key="G", tip="Set off")
        widgets.button(ui, stop, "Stop", self.heard.clear, key="S", disabled="Not moving")
        text_field(ui, field, "Field", self.field)
        options = {1: "One", 2: "Two"}
        widgets.choice(
            ui, choice, "Pick", options, self.choice, lambda n: setattr(self, "choice", n)
        )
        widgets.slider(ui, slider, "Slide", 0.5, self.heard.append, 0.25)
        with scrolling(ui, rows, "Rows") as column:
            for number in range(20):
                widgets.button(ui, column.take(30), f"Row {number}", lambda: None)


@pytest.fixture
def sampler(driver):
    driver.app.scene = Sampler(driver.app)
    driver.hover((900, 800))
    driver.wait(0)
    return driver.scene


def test_a_button_works_by_mouse_shortcut_and_focus(driver, sampler):
    driver.press("Tab", "Enter", "Space", "G")
    driver.click("Go")
    assert sampler.heard == ["go"] * 4


def test_a_press_that_slides_off_or_uses_another_button_is_no_click(driver, sampler):
    driver.drag("Go", (900, 800))
    driver.click("Go", button=3)
    assert sampler.heard == []


def test_a_disabled_button_does_nothing_and_says_why(driver, sampler):
    driver.press("G", "S", "Tab", "Tab", "Enter")
    driver.click("Stop")
    assert sampler.heard == ["go"]
    assert driver.control("Stop").tip == "Not moving"


def test_hover_focus_and_the_tooltip_each_change_the_picture(driver, sampler):
    pictures = set()
    for act in (
        str,
        lambda: driver.hover("Go"),
        lambda: driver.wait(1),
        lambda: driver.press("Tab"),
    ):
        act()
        pictures.add(pygame.image.tobytes(driver.screen(), "RGB"))
    assert len(pictures) == 4


def test_a_control_that_comes_up_under_the_last_click_shows_no_tooltip(driver, sampler):
    def picture_changes_in_a_second():
        before = pygame.image.tobytes(driver.screen(), "RGB")
        driver.wait(1)
        return pygame.image.tobytes(driver.screen(), "RGB") != before

    x, y = driver.control("Go").box.centre
    sampler.draw = lambda ui: None
    driver.hover((x, y))
    driver.click((x, y))
    del sampler.draw
    driver.hover((x, y))
    driver.hover((x, y))  # a second frame, in which the button knows that it is hovered
    assert not picture_changes_in_a_second()
    driver.hover((900, 800))
    driver.hover((x + 40, y))
    assert picture_changes_in_a_second()


def test_a_field_edits_text_and_keeps_shortcuts_from_firing(driver, sampler):
    driver.click("Field")
    driver.press("G")
    driver.type("Zo\0ë")
    driver.press("Left", "Backspace", "Home", "Delete")
    driver.type("123456789")
    assert (sampler.field.text, sampler.heard) == ("12345ë", [])


def test_choices_and_sliders_follow_arrows_and_the_mouse(driver, sampler):
    driver.press(*["Tab"] * 4, "Right", "Tab", "Left")
    assert (sampler.choice, sampler.heard) == (2, [0.25])
    driver.click("Pick: One")
    driver.drag("Slide", (900, 800))
    assert (sampler.choice, sampler.heard[-1]) == (1, 1.0)


def test_scrolling_follows_the_wheel_and_the_focus(driver, sampler):
    assert driver.control("Row 19").box.h == 0
    driver.press("Shift+Tab")
    assert driver.control("Row 19").box.h == pytest.approx(30, abs=0.5)
    driver.wheel("Rows", 99)
    assert driver.control("Row 0").box.h == 30


def test_any_text_can_be_drawn_and_wrapped(driver):
    canvas = driver.ui.canvas
    for words in ("", "\0", "\u200b", "\ud800 🚂", "x" * 5000):
        assert canvas.text(words, Box(0, 0, 100, 20), theme.BODY) <= 101
        assert all(
            canvas.width_of(n, theme.BODY) <= 100 for n in canvas.lines(words, theme.BODY, 100)
        )


def test_zoom_keeps_the_spot_under_the_mouse_and_pan_stays_on_the_board():
    camera = Camera(Box(0, 0, 200, 100), most_zoom=4)
    camera.box = Box(10, 10, 400, 200)
    camera.zoom_by(3, about=(110, 60))
    assert camera.to_world((110, 60)) == pytest.approx((50, 25))
    camera.pan(9999, 9999)
    assert camera.view[:2] == pytest.approx((0, 0))


def test_a_held_key_does_not_answer_the_question_that_it_raised(driver):
    answers = []
    inner = Message(driver.app, "Sure?", "Really", ("Yes", lambda: answers.append("yes")))
    driver.app.show_dialog(
        Message(driver.app, "Go", "On", ("Go", lambda: driver.app.show_dialog(inner)))
    )
    driver.wait(0)
    for _ in range(3):
        driver.post(pygame.KEYDOWN, key=pygame.K_RETURN)
    assert (driver.app.dialogs, answers) == ([inner], [])
    driver.post(pygame.KEYUP, key=pygame.K_RETURN)
    driver.press("Enter")
    assert answers == ["yes"]


def test_a_double_click_does_not_go_through_to_what_appears_beneath(driver):
    menu = driver.scene
    driver.app.show_dialog(Message(driver.app, "Note", "Words"))
    driver.wait(0)
    spot = driver.control("OK").box.centre
    driver.click(spot)
    driver.wait(0.1)
    driver.click(spot)
    assert (driver.scene, driver.app.dialogs) == (menu, [])


def test_an_input_method_composes_in_the_field_and_has_the_keys(driver, sampler, monkeypatch):
    places = []
    monkeypatch.setattr(pygame.key, "set_text_input_rect", places.append)
    driver.click("Field")
    driver.type("ab")
    driver.press("Left")
    before, plain = places[-1], pygame.image.tobytes(driver.screen(), "RGB")
    driver.post(pygame.TEXTEDITING, text="ni hao", start=6, length=0)
    driver.press("Backspace", "Tab")
    assert (sampler.field.text, driver.ui.focus) == ("ab", "Field")
    assert pygame.image.tobytes(driver.screen(), "RGB") != plain
    assert places[-1].x > before.x + 20 and driver.control("Field").box.contains(places[-1].center)
    driver.type("你好")
    driver.press("Backspace")
    assert sampler.field.text == "a你b"


def test_an_input_method_is_off_outside_fields_but_a_dead_key_is_none(driver, sampler, monkeypatch):
    on = [True]
    monkeypatch.setattr(pygame.key, "start_text_input", lambda: on.append(True))
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: on.append(False))
    driver.post(pygame.TEXTEDITING, text="\u02c6", start=1, length=0)
    assert on == [True]
    driver.click("Field")
    driver.post(pygame.TEXTEDITING, text="に", start=1, length=0)
    driver.click("Go")
    driver.press("G")
    assert (on[-1], sampler.heard, sampler.field.text) == (False, ["go", "go"], "old")
    driver.click("Field")
    assert on[-1]


def test_on_a_dense_screen_the_scale_and_the_mouse_follow_the_pixels(driver, sampler, monkeypatch):
    class Dense:
        size, surface = (1100, 700), pygame.Surface((2200, 1400))

        def get_surface(self):
            return self.surface

        def flip(self):
            pass

    with monkeypatch.context() as patch:
        patch.setattr(driver.app, "window", Dense())
        driver.hover((0, 0))
        assert (driver.ui.canvas.scale, driver.ui.canvas.box[2:]) == (2, (1100, 700))
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            driver.post(kind, pos=(290, 85), button=1)
    assert sampler.heard == ["go"]


@pytest.mark.parametrize("side", [8, 400])
def test_small_and_large_shapes_keep_their_colours(driver, side):
    whole = Box(0, 0, 10, 10)
    picture = shapes.render(shapes.rect(whole, fill="#C86414"), whole, (side, side))
    assert tuple(picture.get_at((4, 4))) == (200, 100, 20, 255)
