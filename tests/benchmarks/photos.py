"""Reading made-up photos of dealt games. It needs the extra `photo`."""

from collections import Counter
from random import Random

from scorekeeper.errors import Unreadable
from scorekeeper.game.replay import replay
from scorekeeper.rules.alphabet import on_rack
from scorekeeper.rules.loading import preset
from tests.benchmarks.measuring import in_turns, python
from tests.dealer import deal
from tests.playing import typed

_READ = """
import pathlib, sys
from scorekeeper.rules.loading import preset
from scorekeeper.vision.reading import read_photo
from scorekeeper.words.lexicon import bundled
read_photo(pathlib.Path(sys.argv[1]).read_bytes(), preset("english"), bundled("en"))
"""
RULE_SETS = ("english", "german", "russian", "erudit")


def final_board(rules, seed):
    return replay(typed(rules, *deal(rules, seed).lines)).board


def photos(folder):
    # Imported here, so that the other benchmarks run without the extra.
    from tests.vision.pictures import photo_of

    english = preset("english")
    (folder / "board.jpg").write_bytes(photo_of(english, final_board(english, 0), size=(4000, 3000), turn=90))
    [(seconds, megabytes)] = in_turns([python("-c", _READ, folder / "board.jpg")], 7)
    print(f"a 12-megapixel photo of a full board: {seconds:.2f} s, {megabytes:.0f} MB")
    for tilt in (0, 30, 45, 55):
        print(f"{tilt}° from above:", ", ".join(f"{count} {name}" for name, count in _tally(tilt).items()))


def _tally(tilt):
    from scorekeeper.vision.reading import read_photo
    from tests.vision.pictures import BLACK, GREEN, WOODEN, photo_of

    tally = Counter()
    for seed in range(24):
        rules, edition = preset(RULE_SETS[seed % 4]), (GREEN, WOODEN, BLACK)[seed % 3]
        board, turn = final_board(rules, seed), Random(seed).uniform(0, 360)
        photo = photo_of(rules, board, seed=seed, edition=edition, size=(1600, 1200), turn=turn, tilt=tilt, fill=0.95)
        try:
            scan = read_photo(photo, rules)
        except Unreadable:
            tally["refused"] += 1
            continue
        laid = {square: on_rack(tile) for square, tile in board.items()}
        wrong = {square for square, _tile in laid.items() ^ scan.tiles.items()}
        tally.update(
            {
                "boards": 1,
                "with no error": int(not wrong),
                "squares": len(laid | scan.tiles),
                "wrong": len(wrong),
                "wrong and not doubtful": len(wrong - scan.doubtful),
                "doubtful": len(scan.doubtful),
            }
        )
    return tally
