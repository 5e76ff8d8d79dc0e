"""Editing a folder's tables between rows, as an organiser does during a season."""

from jeongsan import load_campaign, resolve
from jeongsan.session.recorder import Recorder
from jeongsan.workbook.store import DiskStore


def retype(path, was, now):
    text = path.read_text(encoding="utf-8")
    assert was in text
    path.write_text(text.replace(was, now), encoding="utf-8")


def add_rows(folder, *rows):
    with (folder / "log.csv").open("a", encoding="utf-8") as log:
        log.writelines(f"{row}\n" for row in rows)


def give_rulings(folder):
    """Settle the folder and store its record, so that later edits count from the next row. Gives the result."""
    store, recorder = DiskStore(folder), Recorder()
    assert store.keep(recorder.record_after(resolve(store.load(recorder))))
    return resolve(load_campaign(folder))
