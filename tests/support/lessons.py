"""What every step of a lesson must show."""

import re

from relentgui.model.project.lesson_results import request_of_setting


def assert_step_is_shown(user, step):
    """Its title, its text with every number filled in, and the result that it was written for."""
    panel = user.window.lessons.panel
    user.wait_until(lambda: "…" not in panel.words.text.text(), seconds=60)
    assert panel.heading.text() == step.title
    assert not re.search(r"[{}]|This step cannot|\bnan\b", user.reads(panel))
    assert not user.window.banner.isVisible()
    request = user.window.shown_pane.shown_request()
    assert request.available.dataset is None or not request.available.dataset.notices
    assert request.analysis is step.shown.analysis
    written = request_of_setting(user.project.lesson, step.shown)
    # Requests with one key give one result, so only another request is worth running.
    assert written.key == request.key or written.run().verdict == request.run().verdict
