"""A Qt 5 program that logs what is done to it. Run by the system's Python: LOG."""

import sys

from PyQt5 import QtCore
from PyQt5 import QtWidgets as Qt


def log(line):
    with open(sys.argv[1], "a") as file:  # noqa: PTH123
        print(line, file=file)


def button(label, left, kind=Qt.QPushButton):
    made = kind(label, window)
    made.setGeometry(left, 10, 90, 30)
    made.clicked.connect(lambda: log(label))
    return made


class Misplaced(Qt.QPushButton):
    """Under the pointer it changes places with "Delete", and neither draws nor announces that."""

    def enterEvent(self, _):  # noqa: N802
        if self.x() < delete.x():
            window.setUpdatesEnabled(False)
            self.move(delete.pos())
            delete.move(110, 10)
            self.clicked.connect(lambda: (window.setUpdatesEnabled(True), self.setText("Kept")))


def rename():
    files.editItem(files.currentItem())


def remove():
    if Qt.QMessageBox.question(window, "Remove", "Remove it?") == Qt.QMessageBox.Yes:
        log(f"removed {files.takeItem(files.currentRow()).text()}")


def show_menu(at):
    menu = Qt.QMenu()  # With no parent, it is in no window's tree.
    menu.addAction("Rename", rename)
    menu.addAction("Remove", remove)
    menu.exec_(files.mapToGlobal(at))


def offer_rename_soon():
    shortcut.setEnabled(False)
    QtCore.QTimer.singleShot(200, lambda: shortcut.setEnabled(True))


app, window = Qt.QApplication([]), Qt.QWidget()
play, keep, delete = button("Play", 10), button("Keep", 110, Misplaced), button("Delete", 210)
play.clicked.connect(lambda: (play.hide(), button("Pause", 10).show()))
files = Qt.QListWidget(window, viewMode=Qt.QListView.IconMode, spacing=30)
files.setEditTriggers(Qt.QListView.NoEditTriggers)
files.setGeometry(10, 50, 400, 200)
for name in ("alpha.txt", "beta.txt", "gamma.txt"):
    item = Qt.QListWidgetItem(name, files)
    item.setFlags(item.flags() | QtCore.Qt.ItemIsEditable)
files.itemChanged.connect(lambda item: log(f"renamed {item.text()}"))
files.setContextMenuPolicy(QtCore.Qt.CustomContextMenu)
files.customContextMenuRequested.connect(show_menu)
files.itemSelectionChanged.connect(offer_rename_soon)
shortcut = Qt.QShortcut("F2", window, rename)
window.show()
app.exec_()
