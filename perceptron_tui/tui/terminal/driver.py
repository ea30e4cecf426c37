"""Textual's terminal driver, with a meter on it."""

import select
import sys
from collections.abc import Callable
from time import monotonic

from textual import events
from textual.driver import Driver
from textual.message import Message

from perceptron_tui.tui.terminal.link import Link
from perceptron_tui.tui.terminal.replies import QUESTIONS, Replies
from perceptron_tui.tui.terminal.shadow import Shadow

SECONDS_TO_DRAIN = 2.0


def metered(
    base: type[Driver], link: Link, shadow: Shadow, asks_about_colours: bool, on_answer: Callable[[], object]
) -> type[Driver]:
    replies = Replies()

    class MeteredDriver(base):  # type: ignore[valid-type,misc]
        def write(self, data: str) -> None:
            # On Windows Textual cuts its output into lengths, in the middle of anything.
            data = data if sys.platform == "win32" else shadow.thin(data)
            link.written += len(data.encode(errors="replace"))
            super().write(data)

        def start_application_mode(self) -> None:
            shadow.forget()
            super().start_application_mode()
            # Asked before any frame, the query measures the bare round trip. Its answer follows any replies.
            if not self.is_headless and getattr(self, "_writer_thread", None):
                self.write(
                    (QUESTIONS if asks_about_colours and not link.has_answered else "") + link.query(monotonic())
                )

        def stop_application_mode(self) -> None:
            link.drain(SECONDS_TO_DRAIN)
            super().stop_application_mode()

        def process_message(self, message: Message) -> None:
            if isinstance(message, events.CursorPosition):
                link.answer(message.x + 1, monotonic())
                on_answer()
                passed = replies.release()
            elif isinstance(message, events.Key) and (not link.has_answered or replies.may_still_come):
                passed = replies.sift(message)
            else:
                passed = [message]
            for each in passed:
                super().process_message(each)

    return MeteredDriver


def can_write() -> bool:
    """False while a terminal that never answers has stopped reading. Writing on would block the app."""
    return sys.platform == "win32" or bool(select.select([], [2], [], 0)[1])
