"""Writing a chronicle, and reading it as a browser would."""

from html.parser import HTMLParser

from apocrypha_tui.application.chronicle import make_chronicle


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.path, self.source = path, path.read_text("utf-8")
        self.elements = []
        """Each one's name and attributes."""
        self._texts, self._section = {}, None
        self.feed(self.source.partition("</style>")[2])

    def handle_starttag(self, tag, attrs):
        self.elements.append((tag, dict(attrs)))
        if tag == "section":
            self._section = dict(attrs)["id"]

    def handle_data(self, data):
        self._texts[self._section] = self._texts.get(self._section, "") + data

    def __getitem__(self, section):
        """The words of `story`, `party`, `cards` or `highlights`."""
        return self._texts.get(section, "")

    def values(self, attribute):
        return [attrs[attribute] for _, attrs in self.elements if attribute in attrs]


def chronicle_of(library, folder, session=None):
    path = library.data_dir.with_name("chronicle.html")
    make_chronicle(folder, library.games[folder.system], path, session=session)
    return Page(path)
