"""The campaigns that were opened last."""

from jeongsan.desk.home import Preferences

_MOST = 8


class Recent:
    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences

    def all(self) -> list[dict[str, str]]:
        """The `place`, `name` and `kind` of each, the latest first."""
        stored = self._preferences.get("recent", list[object]())
        return [each for each in stored if isinstance(each, dict) and each.keys() == {"place", "name", "kind"}]

    def add(self, place: str, name: str, kind: str) -> None:
        with self._preferences.lock:
            latest = {"place": place, "name": name, "kind": kind}
            self._preferences.set("recent", [latest, *self._other_than(place)][:_MOST])

    def forget(self, place: str) -> None:
        with self._preferences.lock:
            self._preferences.set("recent", self._other_than(place))

    def _other_than(self, place: str) -> list[dict[str, str]]:
        return [each for each in self.all() if each["place"] != place]
