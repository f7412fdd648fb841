"""The side panel that lists, selects, renames and removes datasets."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QListWidgetItem, QWidget

from relentgui.gui.shell.opener import Opener
from relentgui.gui.state.workspace import Workspace
from relentgui.gui.widgets import KEY, Answer, SideItem, SideList, ask, button, column, label, row


class DatasetList(QWidget):
    """The project's datasets, above buttons that add one. `rename` and `remove` act on the selected one."""

    def __init__(self, workspace: Workspace, opener: Opener) -> None:
        super().__init__()
        self._document = workspace.document
        self.list = SideList("Datasets")
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.rename = self._add_action("Rename dataset", "F2")
        self.remove = self._add_action("Remove dataset", "Delete")
        self.reload = self._add_action("Reload dataset", "")
        self.replace_file = self._add_action("Replace its file…", "")
        self.reload.triggered.connect(lambda: opener.rereader.reload(self._document.project.selected))
        self.replace_file.triggered.connect(lambda: opener.rereader.replace_file(self._document.project.selected))
        self.rename.triggered.connect(lambda: self.list.editItem(self.list.currentItem()))
        self.remove.triggered.connect(self._ask_to_remove)
        self.open_button = button("Open…", opener.browse, "Open a table, a text or a series.")
        self.type_button = button("Type…", opener.type_counts, "Type or paste counts.")
        self.setLayout(column(label("DATA", "muted"), self.list, row(self.open_button, self.type_button), margin=8))
        self.list.currentItemChanged.connect(self._select)
        self.list.itemChanged.connect(self._rename)
        self._document.changed.connect(self._refresh)
        self._refresh()

    def _add_action(self, text: str, shortcut: str) -> QAction:
        action = QAction(text, self.list)
        action.setShortcut(QKeySequence(shortcut))
        action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self.list.addAction(action)
        return action

    def _refresh(self) -> None:
        project = self._document.project
        items = [SideItem(key, dataset.name, dataset.summary) for key, dataset in project.datasets.items()]
        self.list.show_items(items, project.selected)
        with QSignalBlocker(self.list):
            for place in range(self.list.count()):
                item = self.list.item(place)
                item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
        for action in (self.rename, self.remove):
            action.setEnabled(bool(project.datasets))
        source = project.dataset.source if project.dataset else None
        self.reload.setEnabled(bool(source and source.paths))
        self.replace_file.setEnabled(source is not None)

    def _select(self, item: QListWidgetItem | None) -> None:
        if item:
            self._document.navigate(dataset=item.data(KEY))

    def _rename(self, item: QListWidgetItem) -> None:
        project = self._document.project
        key = item.data(KEY)
        name = item.text().strip()
        if name and name != project.datasets[key].name:
            self._document.edit("Rename dataset", project.replacing(key, replace(project.datasets[key], name=name)))
        else:
            self._refresh()

    def _ask_to_remove(self) -> None:
        project = self._document.project
        if project.dataset is None:
            return
        remove = partial(self._remove, project.selected)
        pin_count = len(project.pins_using(project.selected))
        if not pin_count:
            remove()
            return
        users = "One pin of the report uses it." if pin_count == 1 else f"{pin_count:,} pins of the report use it."
        detail = f"{users} Its own pins go with it, notes and all, and one that compares with it loses its result."
        ask(self, f"Remove “{project.dataset.name}”?", detail, [Answer("&Remove", remove)])

    def _remove(self, key: str) -> None:
        project = self._document.project
        if key in project.datasets:
            self._document.edit(f"Remove {project.datasets[key].name}", project.removing(key))
