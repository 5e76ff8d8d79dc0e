"""Types into workbooks in LibreOffice, as a person does: it calculates only what each edit bears on.

Nothing is recalculated on opening, so a stored result that is wrong stays wrong, as it would for a runner. The steps
are gathered first, and then one run of LibreOffice takes them all, through a macro in a profile of its own.
"""

import subprocess
from collections import defaultdict
from xml.sax.saxutils import escape

from tests.support.spreadsheets import libreoffice

_MACRO = """
Sub Main
  On Error Goto Done
  Dim options(0) As New com.sun.star.beans.PropertyValue
  options(0).Name = "Hidden" : options(0).Value = True
  files = createUnoService("com.sun.star.ucb.SimpleFileAccess")
  steps = createUnoService("com.sun.star.io.TextInputStream")
  steps.setInputStream(files.openFileRead("{folder}/steps.txt"))
  seen = createUnoService("com.sun.star.io.TextOutputStream")
  seen.setOutputStream(files.openFileWrite("{folder}/seen.txt"))
  Do While Not steps.isEOF()
    part = Split(steps.readLine() & Chr(9), Chr(9))
    If UBound(part) > 2 Then
      sheet = book.Sheets.getByName(part(1)) : row = CLng(part(2)) - 1 : column = CLng(part(3)) - 1
    End If
    Select Case part(0)
    Case "open" : book = StarDesktop.loadComponentFromURL(part(1), "_blank", 0, options())
    Case "close" : book.close(True)
    Case "recalculate" : book.calculateAll()
    Case "type" : sheet.getCellByPosition(column, row).setString(part(4))
    Case "insert row" : sheet.unprotect("") : sheet.Rows.insertByIndex(row, 1)
    Case "delete row" : sheet.unprotect("") : sheet.Rows.removeByIndex(row, 1)
    Case "insert column" : sheet.unprotect("") : sheet.Columns.insertByIndex(column, 1)
    Case "read"
      For r = row To CLng(part(4)) - 1
        For c = column To CLng(part(5)) - 1
          shown = Replace(sheet.getCellByPosition(c, r).getString(), Chr(10), " ")
          If shown <> "" Then seen.writeString(Join(Array(part(6), part(1), r + 1, c + 1, shown), Chr(9)) & Chr(10))
        Next
      Next
    Case "finish" : seen.writeString("finished")
    End Select
  Loop
Done:
  If Err Then seen.writeString(Error$ & " at " & Join(part))
  seen.closeOutput()
  StarDesktop.terminate()
End Sub
"""
_LIBRARY = 'xmlns:library="http://openoffice.org/2000/library"'
_PROFILE = {
    "basic/script.xlc": f'<library:libraries {_LIBRARY}><library:library library:name="Standard"/></library:libraries>',
    "basic/Standard/script.xlb": f'<library:library {_LIBRARY} library:name="Standard">'
    '<library:element library:name="Typist"/></library:library>',
    "basic/Standard/Typist.xba": '<script:module xmlns:script="http://openoffice.org/2000/script" script:name="Typist" '
    'script:language="StarBasic">{macro}</script:module>',
}


class Typist:
    def __init__(self, folder):
        self._program, self._folder, self._steps, self._looks = libreoffice(), folder, [], 0
        self._seen = defaultdict(dict)

    def do(self, *step):
        """One of the macro's steps, such as ("insert row", tab, row, column)."""
        self._steps.append("\t".join("" if part is None else str(part) for part in step))

    def open(self, content):
        if self._steps:
            self.do("close")
        (path := self._folder / f"book{len(self._steps)}.xlsx").write_bytes(content)
        self.do("open", path.as_uri())

    def look(self, areas):
        """Reads each (tab, top, left, bottom, right). The function gives what a cell showed, once `run` is over."""
        self._looks += 1
        for area in areas:
            self.do("read", *area, self._looks)
        seen = self._seen[self._looks]
        return lambda *place: seen.get(place)

    def run(self):
        folder = self._folder
        self.do("finish")
        (folder / "steps.txt").write_text("\n".join(self._steps), encoding="utf-8")
        start = [self._program, f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless"]
        subprocess.run([*start, "--terminate_after_init"], check=True, capture_output=True, timeout=200)
        for name, text in _PROFILE.items():  # which the first start would have replaced
            macro = escape(_MACRO.format(folder=folder.as_uri()))
            (folder / "profile" / "user" / name).write_text(text.format(macro=macro), encoding="utf-8")
        subprocess.run([*start, "macro:///Standard.Typist.Main"], check=True, capture_output=True, timeout=400)
        *lines, last = (folder / "seen.txt").read_text(encoding="utf-8").split("\n")
        assert last == "finished"
        for look, sheet, row, column, shown in (line.split("\t") for line in lines):
            is_number = shown.lstrip("-").isdecimal() and len(shown) < 11
            self._seen[int(look)][sheet, int(row), int(column)] = int(shown) if is_number else shown
