"""A GTK 3 program that logs what is done to it. Run by the system's Python: LOG [ROWS]."""

import sys
import time

import gi

gi.require_version("Gtk", "3.0")
from gi.repository import GLib, Gtk  # noqa: E402


def log(line):
    with open(sys.argv[1], "a") as file:  # noqa: PTH123
        print(line, file=file)


def button(label, then=lambda: None):
    made = Gtk.Button(label=label)
    made.connect("clicked", lambda _: (log(label), then()))
    return made


def row(*widgets):
    box = Gtk.Box(spacing=8)
    for widget in widgets:
        box.add(Gtk.Label(label=widget) if isinstance(widget, str) else widget)
    return box


def field(name, **options):
    entry = Gtk.Entry(**options)
    entry.connect("activate", lambda _: log(f"{name}={entry.get_text()}"))
    return row(f"{name}:", entry)


def table(count):
    store = Gtk.ListStore(str, bool)
    for number in range(count):
        store.insert_with_valuesv(-1, [0, 1], [f"Order {number}", False])
    view, box = Gtk.TreeView(model=store), Gtk.CellRendererToggle()
    view.append_column(Gtk.TreeViewColumn("Order", Gtk.CellRendererText(), text=0))
    view.append_column(Gtk.TreeViewColumn("Paid", box, active=1))
    for column in view.get_columns():
        column.set_sizing(Gtk.TreeViewColumnSizing.FIXED)
        column.set_fixed_width(140)
    view.set_fixed_height_mode(True)

    def toggled(_, path):
        store[path][1] ^= True
        log(f"paid {store[path][0]}")

    box.connect("toggled", toggled)
    pane = Gtk.ScrolledWindow(vexpand=True)
    pane.add(view)
    return pane


def canvas():
    """Its words are in no tree."""
    area, words = Gtk.DrawingArea(width_request=200, height_request=40), ["Launch"]

    def clicked(*_):
        log(words[0])
        words[0] = "Airborne"
        area.queue_draw()

    def draw(_, context):
        Gtk.render_layout(
            area.get_style_context(), context, 20, 10, area.create_pango_layout(words[0])
        )

    area.add_events(1 << 8)
    area.connect("draw", draw)
    area.connect("button-press-event", clicked)
    return area


def notes():
    """An expander that is far wider than its title, around a spin button and an editor."""
    copies, editor = Gtk.SpinButton.new_with_range(0, 9999, 1), Gtk.TextView()
    copies.connect("activate", lambda _: log(f"Copies={copies.get_text()}"))
    editor.get_buffer().set_text("first line\nsecond line")
    editor.get_buffer().connect("changed", lambda it: log(it.props.text.replace("\n", "|")))
    more = Gtk.Expander(label="More")
    unit = Gtk.Label(label="sheets", mnemonic_widget=copies)
    more.add(row("Copies:", copies, unit, editor))
    return more


def ask():
    dialog = Gtk.Dialog(title="Question", transient_for=window, modal=True)
    dialog.get_content_area().add(Gtk.Label(label="Send the order?"))
    dialog.add_button("Close", 0)
    dialog.connect("response", lambda *_: (log("closed"), dialog.destroy()))
    dialog.show_all()


def tick():
    clock.set_text(time.strftime("%H:%M:%S"))
    return True


window, column = Gtk.Window(title="Orders"), Gtk.VBox(spacing=6, homogeneous=False)
status, clock, countries = Gtk.Label(label="Ready"), Gtk.Label(), Gtk.ComboBoxText()
for number in range(60):
    countries.append_text(f"Country {number}")
countries.set_active(0)
countries.connect("changed", lambda _: log(countries.get_active_text()))
save, freeze = lambda: status.set_text("Saved"), lambda: time.sleep(600)
for part in (
    row(button("Save", save), button("Idle"), button("Ask", ask), button("Freeze", freeze)),
    field("Name", text="old name"),
    field("Password", visibility=False),
    row("Country:", countries, status, clock),
    *([canvas()] if "--canvas" in sys.argv else []),
    *([notes()] if "--notes" in sys.argv else []),
):
    column.pack_start(part, False, False, 0)
column.add(table(int(sys.argv[2])))
window.add(column)
window.show_all()
tick()
GLib.timeout_add(250, tick)
Gtk.main()
