"""What the panel's players do, as the page's audio elements report it."""

from voxarena.core.workdir import Workdir
from voxarena.store.store import Store

# The position is read as play() is called: by the time of its event, it may have moved on.
_NOTE_PLAYBACK = """
window.playback = [];
const note = (type, audio, seconds) =>
  playback.push({ type, run: audio.src.split("/").at(-2), ms: seconds * 1000 });
addEventListener("pause", ({ target }) => note("pause", target, target.currentTime), true);
const { play } = HTMLMediaElement.prototype;
HTMLMediaElement.prototype.play = function () {
  const from = this.currentTime;
  return play.call(this).then(() => note("play", this, from));
};
"""


class Listener:
    def __init__(self, page):
        self._page = page
        page.add_init_script(_NOTE_PLAYBACK)

    def next(self, kind, run_id):
        """Waits for the event, forgets it and those before it, and gives its position in ms."""
        find = """([type, run]) => {
          const index = playback.findIndex((each) => each.type === type && each.run === run);
          return index >= 0 && playback.splice(0, index + 1).at(-1);
        }"""
        for _ in range(1200):
            if event := self._page.evaluate(find, [kind, run_id]):
                return event["ms"]
            self._page.wait_for_timeout(50)
        raise AssertionError(f"{run_id} never reported {kind!r}.")

    def playing(self):
        return self._page.evaluate(
            """[...document.querySelectorAll("audio")]
                 .filter((audio) => !audio.paused).map((audio) => audio.src.split("/").at(-2))"""
        )


def amend(workdir, manifest, **changes):
    amended = manifest.model_copy(update=changes)
    Store(Workdir(workdir)).runs.save(amended)
    return amended
