"""The side panel that lists, selects, renames and removes datasets."""

from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QListWidgetItem, QWidget

from relentgui.gui.shell.opener import Opener
from relentgui.gui.state.workspace import Workspace
from relentgui.gui.widgets import KEY, SideItem, SideList, button, column, label, row


class DatasetList(QWidget):
    """The project's datasets, above buttons that add one. `rename` and `remove` act on the selected one."""

    def __init__(self, workspace: Workspace, opener: Opener) -> None:
        super().__init__()
        self._document = workspace.document
        self.list = SideList("Datasets")
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.rename = self._add_action("Rename dataset", "F2")
        self.remove = self._add_action("Remove dataset", "Delete")
        self.rename.triggered.connect(lambda: self.list.editItem(self.list.currentItem()))
        self.remove.triggered.connect(self._remove)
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

    def _remove(self) -> None:
        project = self._document.project
        if project.dataset:
            self._document.edit(f"Remove {project.dataset.name}", project.removing(project.selected))
