"""Why a job failed, and a way to try it again."""

from collections.abc import Mapping

from game.shell.worker import JobHandle
from game.ui import theme, widgets
from game.ui.controls import Ui
from game.ui.layout import Box


def draw_failures(ui: Ui, box: Box, failures: Mapping[JobHandle, str]) -> Box:
    """Draw a strip that says why any jobs failed, and return the room left below it."""
    if not failures or ui.hide_buttons:
        return box

    def retry() -> None:
        for job in list(failures):
            job.retry()

    strip, rest = box.cut_top(48, theme.GUTTER)
    ui.canvas.rect(strip, theme.PANEL, theme.PANEL_RADIUS, theme.BAD)
    button, line = strip.inset(8).cut_right(130, theme.GUTTER)
    icon, line = line.cut_left(28, 4)
    causes = " ".join(dict.fromkeys(failures.values()))
    ui.canvas.icon("circle-x", icon.centre, theme.BAD)
    ui.canvas.text(causes, line, theme.BODY)
    ui.cover("Failure", line, causes)
    widgets.button(ui, button, "Try again", retry, icon="rotate-cw", key="F5")
    return rest
