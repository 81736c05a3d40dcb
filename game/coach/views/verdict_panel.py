"""One move's verdict in words: its grade, what was better, and why."""

from game.coach.judge import AnyJudge
from game.coach.puzzle import amount
from game.coach.views.badges import draw_grade, signed
from game.shell.history import AnyNode
from game.shell.verdict import Grade, Verdict
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.scroll import Column
from solvers.wording import percent

_TITLES = {Grade.BEST: "A best move", Grade.GOOD: "A good move"}
_NOTABLE_LUCK = 0.01


def draw_head(
    canvas: Canvas, column: Column, judge: AnyJudge, node: AnyNode, verdict: Verdict, count: str
) -> None:
    """Draw a verdict's heading: its grade, when the move was made, and what it cost."""
    badge, words = column.take(44, 8).inset(6, 0).cut_left(34, 10)
    draw_grade(canvas, badge.centre, verdict.grade, 16)
    title, change = words.cut_top(24)
    title = title.cut_right(canvas.text(count, title, theme.CAPTION, theme.FAINT, "right"))[1]
    grade = _TITLES.get(verdict.grade, verdict.grade.title())
    canvas.text(f"{grade} {judge.describe_when(node)}", title, theme.COUNTER)
    player = judge.players[judge.mover(node)]
    whose = player.whose
    before, after = percent(verdict.value), percent(verdict.left)
    if judge.unit:
        fall = f"{amount(verdict.value, judge.unit)} from the goal" if verdict.value else ""
    elif verdict.grade is Grade.BEST:
        fall = f"{whose} chance to win was {after}"
    else:
        fall = f"{whose} chance fell from {before} to {after}"
    canvas.text(fall, change, theme.BODY, theme.SOFT)
    if player.level:
        advice = f"The coach would tell {player.name}:"
        canvas.text(advice, column.take(18).inset(6, 0), theme.CAPTION, theme.FAINT)


def draw_reasons(
    canvas: Canvas, column: Column, judge: AnyJudge, verdict: Verdict, played: str = "Played"
) -> None:
    """Draw the move that was played, any better one, and the reason for the grade."""
    roomy = canvas.box.h >= 800
    if verdict.grade.sign and verdict.headline:
        style = theme.FIGURE if roomy else theme.TITLE
        column.y += (
            canvas.paragraph(verdict.headline, column.take(0).inset(6, 0), style, theme.TEXT) + 6
        )
    if roomy:
        column.y += canvas.paragraph(verdict.why, column.take(0).inset(6, 0), theme.PROSE) + 10
    if judge.unit:
        after = amount(verdict.value + verdict.loss, judge.unit).split()[0]
        figures = (after, amount(verdict.value, judge.unit).split()[0])
        caption = "to finish"
    else:
        figures = percent(verdict.left), percent(verdict.value)
        caption = "to win"
    ink = theme.BAD if verdict.grade.sign else theme.TEXT
    _draw_move(canvas, column, played, verdict.played, (figures[0], caption), ink)
    if verdict.grade is not Grade.BEST:
        _draw_move(canvas, column, "Better", verdict.best, (figures[1], caption), theme.GOLD_TEXT)
    if not roomy:  # the two moves must be in sight without scrolling
        column.y += canvas.paragraph(verdict.why, column.take(0).inset(6, 0), theme.BODY) + 6


def draw_aftermath(
    canvas: Canvas, column: Column, lucky: Verdict | None, following: Verdict | None, followed: str
) -> None:
    """Draw the notes that use hindsight: a move's luck, if it may be shown, and what followed it.

    `following` is the verdict on the same player's next decision.
    """
    if lucky and abs(lucky.felt_luck) >= _NOTABLE_LUCK:
        words = luck_words(lucky, following)
        _draw_note(canvas, column, "dices", "Luck, which the grade leaves out", words)
    if followed:
        _draw_note(canvas, column, "arrow-right", "What followed, with hindsight", followed)


def luck_words(verdict: Verdict, following: Verdict | None) -> str:
    """Return sentences that lead from a move's chance, by its luck, to the player's next chance."""
    luck = _as_shown(verdict.felt_luck)
    reached = min(100, max(0, _as_shown(verdict.left) + luck))
    words = f"Against the average, the draw was worth {signed(luck / 100)}, which makes {reached}%."
    if not following:
        return words
    rest = _as_shown(following.value) - reached
    if not rest:
        return words
    return (
        f"{words} The next decision starts from {percent(following.value)}. The other "
        f"{signed(rest / 100)} is what happened in between, and the error of the two estimates."
    )


def _as_shown(share: float) -> int:
    """Return a share as the whole percentage that `percent` shows for its size."""
    size = int(percent(abs(share)).removesuffix("%"))
    return size if share >= 0 else -size


def _draw_move(
    canvas: Canvas,
    column: Column,
    role: str,
    words: str,
    figure: tuple[str, str],
    ink: theme.Colour,
) -> None:
    """Draw a box with a move in words, and its chance of winning or its cost."""
    style = theme.ROW_TITLE
    better = role == "Better"
    height = canvas.height_of(words, style, column.w - 96)
    box = column.take(max(56, height + 34), 6)
    canvas.rect(
        box, theme.GOLD_PANEL if better else theme.RAISED, 10, theme.BEST if better else theme.LINE
    )
    numbers, text = box.inset(12, 8).cut_right(66, 6)
    head, text = text.cut_top(16, 2)
    canvas.text(role.upper(), head, theme.SECTION, ink)
    canvas.paragraph(words, text, style, theme.TEXT)
    top, bottom = numbers.centred(h=40).cut_top(26)
    canvas.text(figure[0], top, theme.FIGURE, ink, "right")
    canvas.text(figure[1], bottom, theme.TINY, theme.SOFT, "right")


def _draw_note(canvas: Canvas, column: Column, icon: str, title: str, words: str) -> None:
    """Draw a paragraph under an icon and a title."""
    mark, head = column.take(20).inset(6, 0).cut_left(16, 8)
    canvas.icon(icon, mark.centre, theme.FAINT, 15)
    canvas.text(title, head, theme.STRONG)
    column.y += canvas.paragraph(words, head._replace(y=column.y), theme.BODY) + 6
