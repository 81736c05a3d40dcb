"""The settings dialog. Each change takes effect at once."""

from functools import partial

from game.shell.dialogs.dialog import Dialog
from game.shell.sounds import Sound
from game.ui import theme, widgets
from game.ui.controls import Ui
from game.ui.layout import Box

_THEMES = {False: "Dark", True: "Light"}
_SCALES = {0.85: "Small", 1.0: "Usual", 1.25: "Large", 1.6: "Largest"}
_SPEEDS = {0.5: "Slow", 1.0: "Usual", 2.0: "Fast", 4.0: "Fastest"}
_VOLUME_STEP = 0.1
_ABOUT_SCALE = "It grows only as far as the window has room: F11 gives the most."


class SettingsDialog(Dialog):
    def draw(self, ui: Ui) -> None:
        canvas = ui.canvas
        settings = self.app.settings
        change = self.app.change_settings
        rest = self.frame(ui, "Settings", 540, 386)

        def row(label: str = "") -> Box:
            nonlocal rest
            line, rest = rest.cut_top(theme.BUTTON, 8)
            canvas.text(label, line, theme.BODY, theme.SOFT)
            return line.cut_left(140 if label else 0)[1]

        widgets.choice(
            ui, row("Theme"), "Theme", _THEMES, settings.light, lambda on: change(light=on)
        )
        box = row("Interface size")
        widgets.choice(ui, box, "Size", _SCALES, settings.scale, lambda n: change(scale=n))
        note, rest = rest.moved(0, -6).cut_top(16, 12)
        canvas.text(_ABOUT_SCALE, note, theme.TINY, theme.FAINT, "right")
        box = row("Animation speed")
        widgets.choice(ui, box, "Pace", _SPEEDS, settings.speed, lambda n: change(speed=n))
        tip = "Pieces appear in their places instead of travelling there"
        still = settings.reduced_motion
        widgets.switch(
            ui, row(), "Reduce motion", still, lambda on: change(reduced_motion=on), tip=tip
        )
        label = "Sound effects"
        if self.app.speaker.absent:
            label += " (no audio device was found)"
        widgets.switch(ui, row(), label, settings.sound, lambda on: change(sound=on), key="M")
        figure, track = row("Volume").cut_right(44)
        widgets.slider(ui, track, "Volume", settings.volume, self._set_volume, _VOLUME_STEP)
        canvas.text(f"{settings.volume:.0%}", figure, theme.BODY, theme.SOFT, "right")
        tip = "Warns you before you play a mistake in Ticket to Ride or Hex. Hints come in steps"
        widgets.switch(ui, row(), "Tutor", settings.tutor, lambda on: change(tutor=on), tip=tip)
        done, line = rest.cut_top(theme.BUTTON)[0].moved(0, 8).cut_right(110)
        unseen = None if settings.introduced else "Each game will show its introduction"
        again = line.cut_left(230)[0]
        forget = partial(change, introduced=())
        widgets.button(ui, again, "Show the introductions again", forget, disabled=unseen)
        widgets.main_button(ui, done, "Done", self.close)

    def _set_volume(self, share: float) -> None:
        """Set the volume to the nearest step, switch the sound on, and play a sample."""
        volume = round(round(share / _VOLUME_STEP) * _VOLUME_STEP, 2)
        if volume != self.app.settings.volume:
            self.app.change_settings(volume=volume, sound=True)
            self.app.sound(Sound.STONE)
