from PySide6.QtCore import QRect
from PySide6.QtWidgets import QLabel

from relentgui.gui.widgets import Flow, panel


def test_a_flow_wraps_into_lines_and_leaves_no_gap_for_a_hidden_widget(qtbot):
    flow = Flow(across=10, down=5)
    frame = panel(flow)
    qtbot.addWidget(frame)
    labels = [QLabel() for _ in range(4)]
    for label in labels:
        label.setFixedSize(40, 20)
        flow.addWidget(label)
    labels[1].hide()
    frame.show()
    flow.setGeometry(QRect(0, 0, 90, 100))
    assert [label.pos().toTuple() for label in labels if label.isVisible()] == [(0, 0), (50, 0), (0, 25)]
    assert flow.heightForWidth(90) == 45
    assert flow.heightForWidth(140) == 20
