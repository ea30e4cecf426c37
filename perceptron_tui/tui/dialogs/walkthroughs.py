"""Choosing a walkthrough."""

from functools import partial

from perceptron_tui.teaching.lesson_reader import open_lesson
from perceptron_tui.teaching.lessons import BUILT_IN
from perceptron_tui.tui.dialogs.menu import Menu
from perceptron_tui.tui.state import touring
from perceptron_tui.tui.state.prompt import Prompt
from perceptron_tui.tui.state.session import Session
from perceptron_tui.tui.widgets.item_list import Item


def walkthrough_menu(session: Session) -> Menu:
    items, unfinished = [], []
    for index, lesson in enumerate(map(open_lesson, BUILT_IN)):
        page, is_done = touring.progress(lesson)
        mark = f"page {page + 1}/{len(lesson.pages)}" if page else "✓ done" if is_done else ""
        items.append(
            Item(f"{lesson.key:<14}{lesson.title}", partial(touring.begin, session, lesson), mark, lesson.summary)
        )
        if page or not is_done:
            unfinished.append(index)
    prompt = Prompt("Walkthrough file:", lambda path: touring.begin(session, open_lesson(path.strip())), is_path=True)
    items.append(Item("a teacher's file…", partial(session.ask, prompt), detail="Open a walkthrough from a TOML file."))
    if session.walkthrough:
        items.append(
            Item("leave this walkthrough", partial(touring.leave, session), detail="Your place is remembered.")
        )
    return Menu(session, "Walkthroughs, about five minutes each", items, min(unfinished, default=0))
