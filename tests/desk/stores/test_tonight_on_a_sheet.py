from jeongsan.desk.app import make_app
from jeongsan.desk.desk import Desk

from .test_sheet import TABLES


def test_a_sheets_unsent_messages_outlast_the_desk(sheet, sit_at, tmp_path):
    sheet.make(**TABLES)
    desk = Desk(tmp_path / "home")
    client = make_app(desk).test_client()
    try:
        desk.open(sheet.campaign)
        cells = {"actor": "Ann", "action": "[give/Bo/5]"}
        row = client.post("/api/tonight/send", json={"ticket": "t", "cells": cells}).json["row"]
        for_ann, for_bo, public = row["messages"]
        assert (for_ann["to"], for_bo["to"], public["text"]) == ("Ann", "Bo", "Battle hours are open.")
        client.post("/api/tonight/mark", json={"keys": [for_ann["key"]], "isSent": True})
        desk.open(sheet.campaign)
        assert client.get("/api/tonight/now").json["unsent"]["keys"] == [for_bo["key"], public["key"]]
    finally:
        desk.close()


def test_what_was_unsent_in_a_folder_is_unsent_in_its_copy_in_a_sheet(folder, sheet, sit_at, tmp_path):
    folder.make(**TABLES)
    desk = Desk(tmp_path / "home")
    client = make_app(desk).test_client()
    try:
        desk.open(str(folder.campaign))
        client.post("/api/tonight/send", json={"ticket": "t", "cells": {"actor": "Ann", "action": "[give/Bo/5]"}})
        unsent = client.get("/api/tonight/now").json["unsent"]["keys"]
        client.post("/api/connect/sheet/copy", json={"url": sheet.new_book().url})
        assert desk.campaign.kind == "sheet"
        assert client.get("/api/tonight/now").json["unsent"]["keys"] == unsent != []
    finally:
        desk.close()
