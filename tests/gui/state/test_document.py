import gc
import weakref


def test_a_dataset_is_freed_with_its_project_even_after_a_gesture(user):
    user.type_counts("12, 5, 3")
    freed = weakref.ref(user.project.dataset)
    document = user.window.document
    gesture = object()
    for model in ("1,2,3", "1,2,4", "1,2,5"):
        document.store("Drag", "d1", {"model": model}, gesture)
    user.wait()
    user.choose("File", "New project")
    user.answer("Don't save")
    user.type_counts("4, 4")

    def is_freed():
        gc.collect()
        return freed() is None

    user.wait_until(is_freed)
