"""The main window. It puts the parts together, and none of them imports it."""

from functools import partial
from importlib.resources import files

from PySide6.QtCore import QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QIcon
from PySide6.QtWidgets import QApplication, QMainWindow, QSplitter, QWidget

from relentgui.files.lessons import course
from relentgui.gui.overrides import guard_overrides
from relentgui.gui.panes import Pane
from relentgui.gui.panes.lessons.menu import Lessons
from relentgui.gui.shell import focus, menus
from relentgui.gui.shell.dataset_list import DatasetList
from relentgui.gui.shell.finder import Finder
from relentgui.gui.shell.opener import Opener
from relentgui.gui.shell.pane_tabs import PaneTabs
from relentgui.gui.shell.presentation import Presentation, restore_appearance
from relentgui.gui.shell.recovery_bar import RecoveryBar
from relentgui.gui.shell.result_menu import ResultActions
from relentgui.gui.shell.settings_bar import SettingsBar
from relentgui.gui.shell.side_panels import SidePanels
from relentgui.gui.shell.source_bar import SourceBar
from relentgui.gui.shell.status import Activity, Banner
from relentgui.gui.shell.survey_bar import SurveyBar
from relentgui.gui.shell.warm_up import WarmUp
from relentgui.gui.state.preferences import note_recent
from relentgui.gui.state.saving import Projects
from relentgui.gui.state.workspace import Workspace
from relentgui.gui.widgets import button, column, panel
from relentgui.gui.widgets.theme import appearance

_STATUS_MESSAGE_MS = 6000


@guard_overrides
class Window(QMainWindow):
    """The dataset list beside the panes, with the menus and bars around them."""

    def __init__(self) -> None:
        restore_appearance()
        super().__init__()
        self.setWindowIcon(QIcon(str(files("relentgui.resources") / "icon.svg")))
        self.setAcceptDrops(True)
        self._has_shut_down = False
        self.workspace = Workspace(self)
        self.document = self.workspace.document
        self.opener = Opener(self.workspace, self)
        self.projects = Projects(self.workspace, self)
        self._build_widgets()
        self.side_panels = SidePanels(self, self.splitter, self.datasets, self.tabs)
        self.lessons = Lessons(self, self.workspace, self.side_panels, self.tabs)
        self.presentation = Presentation(self, self.workspace, self.tabs, self.side_panels, self.lessons)
        self.finder = Finder(self, self.workspace, self.opener, self.tabs, self.lessons.open)
        self._build_menus()
        self.opener.course_wanted.connect(lambda: self.lessons.open(next(iter(course()))))
        self.opener.project_chosen.connect(self.projects.open)
        self.opener.lesson_chosen.connect(self.lessons.open)
        self.opener.path_chosen.connect(note_recent)
        self.workspace.banner_message.connect(self.banner.show_message)
        self.workspace.banner_withdrawn.connect(self.banner.withdraw)
        self.workspace.status_message.connect(self._show_status)
        self.document.changed.connect(self._refresh)
        self.resize(1366, 820)
        self._refresh()
        appearance().dress(self)
        QTimer.singleShot(0, self, self.recovery.offer)

    def _build_widgets(self) -> None:
        self.datasets = DatasetList(self.workspace, self.opener)
        self.banner = Banner()
        self.recovery = RecoveryBar(self.workspace, self.projects)
        self.source_bar = SourceBar(self.workspace, self.opener.rereader)
        self.survey_bar = SurveyBar(self.workspace)
        self._bars = (self.recovery, self.source_bar, self.survey_bar, self.banner)
        self.activity = Activity(self.workspace.jobs)
        self.settings = SettingsBar(self.workspace)
        self.tabs = PaneTabs(self.workspace, self.opener)
        self.tabs.setCornerWidget(self.settings)
        self.splitter = QSplitter(handleWidth=1, childrenCollapsible=False)
        self.splitter.addWidget(self.datasets)
        self.splitter.addWidget(panel(column(*self._bars, self.tabs)))
        self.splitter.setStretchFactor(1, 1)
        self.setCentralWidget(panel(column(self.splitter)))
        self.statusBar().addPermanentWidget(self.activity)
        for part in (self.menuBar(), self.statusBar(), self.tabs.tabBar(), self.settings, *self._bars):
            part.setProperty("chrome", True)

    def _build_menus(self) -> None:
        bar = self.menuBar()
        menus.fill_file_menu(menus.add_menu(bar, "&File"), self.projects, self.opener, self.recovery, self.close)
        menus.fill_edit_menu(
            menus.add_menu(bar, "&Edit"), self.document, self.opener, self.datasets, self.side_panels, self.banner
        )
        menus.fill_view_menu(menus.add_menu(bar, "&View"), self.presentation, self.side_panels)
        menus.fill_go_menu(menus.add_menu(bar, "&Go"), self.document, self.datasets, self.tabs, self._step_panel)
        result_actions = ResultActions(menus.add_menu(bar, "&Result"), self, self.workspace, self.tabs)
        self.settings.buttons.addWidget(
            button("Search", self.finder.open_search, "Find an analysis, an example or a term.")
        )
        self.settings.buttons.addWidget(result_actions.pin_button)
        self.settings.buttons.addWidget(result_actions.export_button)
        calculators = menus.add_menu(bar, "&Calculators")
        calculators.aboutToShow.connect(partial(self.finder.fill_calculators_menu, calculators))
        menus.fill_examples_menu(menus.add_menu(bar, "E&xamples"), self.opener)
        self.lessons.fill_menu(menus.add_menu(bar, "&Lessons"))
        menus.fill_help_menu(menus.add_menu(bar, "&Help"), self, self.finder)

    @property
    def shown_pane(self) -> Pane:
        """The pane of the current tab."""
        return self.tabs.shown_pane

    def pane(self, name: str) -> Pane:
        """The pane with this name in `PANES`."""
        return self.tabs.pane(name)

    def warm_up(self) -> None:
        """Import the plots and the analyses while the first screen is being read, and not when a file is dropped."""
        WarmUp(self.workspace.jobs, self.tabs).start()

    def shut_down(self, *, keep_work: bool = False) -> None:
        """Stop all work. With `keep_work`, what is unsaved is offered at the next start."""
        if self._has_shut_down:
            return
        self._has_shut_down = True
        self.source_bar.stop()
        self.workspace.jobs.shut_down()
        self.projects.autosave.shut_down(keep=keep_work)
        if QApplication.platformName() == "offscreen":
            # Its clipboard outlives Python, and freeing a copied table then would crash the exit.
            QApplication.clipboard().clear()

    def _refresh(self) -> None:
        self.tabs.refresh()
        self.side_panels.arrange_soon()

    def _show_status(self, message: str) -> None:
        self.statusBar().showMessage(message, _STATUS_MESSAGE_MS)

    def _step_panel(self, direction: int) -> None:
        pane = self.shown_pane
        panels: list[QWidget] = [self.datasets, *self._bars, self.tabs.tabBar(), self.settings]
        panels += [*pane.side_panels, pane, self.activity]
        if self.side_panels.beside:
            panels.append(self.side_panels.beside)
        focus.step_panel(self, direction, panels)

    def focusNextPrevChild(self, next: bool) -> bool:
        return focus.step_tab_stop(self, 1 if next else -1)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.opener.receive(event.mimeData())
        event.acceptProposedAction()

    def closeEvent(self, event: QCloseEvent) -> None:
        event.ignore()
        if self._has_shut_down or self.projects.is_all_saved():
            self.shut_down()
            event.accept()
        else:
            self.projects.confirm(self._close_anyway)

    def _close_anyway(self) -> None:
        self.shut_down()
        self.close()
