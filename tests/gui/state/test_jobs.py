import threading


def test_a_superseded_job_publishes_nothing(user):
    jobs = user.window.workspace.jobs
    seen = []
    started = threading.Event()
    release = threading.Event()
    ended = threading.Event()

    def slow(task):
        started.set()
        release.wait()
        ended.set()
        return "old"

    jobs.submit("key", slow, seen.append, lane="back")
    started.wait()
    jobs.submit("key", lambda task: "new", seen.append, lane="back")
    release.set()
    user.wait()
    assert ended.is_set()
    assert seen == ["new"]


def test_a_long_job_shows_progress_and_is_cancelled(user):
    seen = []
    stopped = threading.Event()

    def endless(task):
        try:
            while not stopped.wait(0.001):
                task.progress(0.4)
        finally:
            stopped.set()

    user.window.workspace.jobs.submit("key", endless, seen.append, title="Sums", cancelled=lambda: seen.append("off"))
    activity = user.window.activity
    user.wait_until(lambda: activity.isVisible() and activity.bar.value() == 40)
    user.click(activity.cancel)
    assert stopped.wait(30)
    assert seen == ["off"]
    user.wait_until(activity.isHidden)


def test_work_runs_off_the_gui_thread_and_callbacks_on_it(user):
    seen = []
    user.window.workspace.jobs.submit(
        "key", lambda task: threading.current_thread(), lambda worker: seen.extend([worker, threading.current_thread()])
    )
    user.wait()
    assert seen[0] is not threading.main_thread()
    assert seen[1] is threading.main_thread()
