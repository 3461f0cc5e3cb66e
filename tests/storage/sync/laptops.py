"""Two computers with a campaign each, and a sync tool between them."""

import shutil
from datetime import timedelta
from itertools import count

from apocrypha_tui.storage.campaign import Campaign
from apocrypha_tui.storage.campaign_library import CampaignLibrary
from apocrypha_tui.storage.folder import Folder
from apocrypha_tui.storage.record.location import find_record
from apocrypha_tui.storage.sync.forks import find_forks
from apocrypha_tui.wiring import GAMES
from tests.support import EVENING

CONFLICT_NAMES = {
    "Dropbox": "{stem} (Ann's conflicted copy 2026-03-{n:02}).toml",
    "OneDrive": "{stem}-LAPTOP-{n}.toml",
    "iCloud": "{stem} {n}.toml",
    "Syncthing": "{stem}.sync-conflict-20260314-2041{n:02}-ABCDEFG.toml",
    "another": "{stem}.toml.conflict{n}",
}


class Laptop:
    def __init__(self, library, path, clock):
        self.library, self.path, self._clock = library, path, clock
        self.campaign = None

    @property
    def folder(self):
        return Folder.read(self.path, GAMES)

    def open(self):
        self.campaign = self.campaign or Campaign(
            self.folder, self.library, now=self._clock, seed=1
        )
        return self.campaign

    def close(self):
        if self.campaign:
            self.campaign.close()
        self.campaign = None

    def play(self, *lines):
        """An evening: the app is opened and closed again."""
        for line in lines:
            self.open().send(line)
        self.close()

    def receive(self, other, name, under=None):
        """As sync tools do it: written aside, and then renamed."""
        target = self.path / (under or name)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(other.path / name, partial := target.with_name(".syncing"))
        partial.replace(target)

    def mirror(self, other):
        """As `rsync --delete` does it: the folder becomes what the other computer's is."""
        theirs = other.files()
        for name in self.files().keys() - theirs.keys():
            (self.path / name).unlink()
        for name in theirs.keys() - dict(self.files().items() & theirs.items()).keys():
            self.receive(other, name)

    def files(self):
        paths = (p for p in self.path.rglob("*") if p.is_file() and p.name != ".lock")
        return {p.relative_to(self.path).as_posix(): p.read_bytes() for p in paths}

    def lose_record(self):
        shutil.rmtree(find_record(self.folder))

    @property
    def forks(self):
        return find_forks(self.folder, thorough=True).open

    def keep(self, side):
        campaign = self.open()
        campaign.settle(campaign.open_forks()[0], side)
        self.close()

    @property
    def table(self):
        return self.folder.journal().table

    @property
    def texts(self):
        """Those of the entries that stand, in all sessions."""
        return [e.text for j in self.folder.journals([]) for e in j.standing() if e.text]

    def holds(self, text):
        """In the campaign's folder, or in this computer's record."""
        folders = filter(None, (self.path, find_record(self.folder)))
        files = (file for folder in folders for file in folder.rglob("*") if file.is_file())
        return any(text.encode() in file.read_bytes() for file in files)


def two_laptops(library, folder, pace=1):
    """Both have that campaign as it is. Their clocks agree, and go on `pace` seconds an entry."""
    seconds = count(1, pace)

    def clock():
        return EVENING + timedelta(days=400, seconds=int(next(seconds)))

    other = CampaignLibrary(GAMES, library.data_dir.with_name("other"))
    path = shutil.copytree(folder.path, other.campaigns_dir / folder.path.name)
    return Laptop(library, folder.path, clock), Laptop(other, path, clock)
