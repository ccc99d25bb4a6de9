"""What each assumption about a play costs.

A cost is roughly the negative logarithm of a probability. So costs add up, and readings of similar cost are
similarly likely. The figures were chosen on real English games with their squares and blanks taken out.
"""

from math import log

TILE_LAID = 0.4
"""The cost of each new tile. It had to be on the rack, so a placement that uses more old tiles is likelier."""
POINT_FORGONE = 0.04
"""The cost of each point below `BEST_PLAY`, since players choose the placement that scores most.

A recount uses it only if no score was written.
"""
BEST_PLAY = 100

UNLISTED_PAIR = 3.2
"""A cross-word of two letters that the list lacks. Lists differ most in these, and players know them by heart."""
UNLISTED_TRIPLE = 4.6
"""A cross-word of three letters that the list lacks. Players learn these too."""
UNLISTED_WORD = 6.8
"""A longer unlisted word. It costs more than a small miscount, so that no nonsense is made just to explain a score."""
WORD_REPEATED = 6.8
"""A word that is on the board already, under rules that forbid it."""

BLANK_PLAYED = 4.2
"""A blank that nobody marked. Few plays without a bonus have one."""
BLANK_IN_BONUS = 1.5
"""An unmarked blank in a play with a bonus. Players keep their blanks for a bonus, and half of all bonuses have one."""
BLANK_AGAINST_BOARD = 5.0
"""The extra cost of an unmarked blank where the final board shows a real letter. Its typist could see the tile."""
TILE_TOO_MANY = 9.0
"""More tiles of a letter than the set has. This happens when sets get mixed up."""

MISCOUNT = 6.5
"""A written score that is wrong. One sheet in two has one, and it could have been any of a dozen numbers."""
MISCOUNT_PER_POINT = 0.06
"""The extra cost of each point of a miscount, up to `LARGEST_MISCOUNT`.

Small miscounts are more common than large ones. Two swapped digits count as a small one.
"""
LARGEST_MISCOUNT = 50

KNOWN_MISCOUNT = 3.0
"""An announced score that one known mistake explains exactly, when the places of one turn are put in order.

This and the next two are below `MISCOUNT`, because they only decide what a recorder is shown first. A recount has
nobody who looks at the board, so it must be slower to call a score wrong.
"""
BONUS_FORGOTTEN = 2.0
"""An announced score that lacks exactly the bonus, when the places of one turn are put in order."""
SMALL_MISCOUNT = 4.5
"""An announced score that is off by up to `SMALL_MISCOUNT_POINTS`, when the places of one turn are put in order."""
SMALL_MISCOUNT_POINTS = 2
BLANK_DISCOUNT = 1.5
"""What is taken off `BLANK_PLAYED` when the places of one turn are put in order, so that it precedes a miscount."""

SPELT_OUT = 1.5
"""AE for Ä, which is how many people write it."""
MISSPELT = 4.0
"""An unlisted word that is one typo away from a listed one. Most unlisted words are real, so this has a cost."""
MISSPELT_AS_A_WORD = 9.0
"""A typo that happens to give another listed word."""
OUT_OF_ORDER = 3.0
"""A turn's words, written in another order than they were laid."""
OTHER_WORD = 11.0
"""The final board has a word here that is nothing like the written one."""
FURTHER_WORD = 1.0
"""The cost of each word after the first in a turn whose words nobody wrote down."""

MISPLACED = 2.0
"""A recorded play that really lay on other squares, where it has the same score."""

MISREAD = 3.0
"""Another tile than the one that was seen, on a square of the final board that is marked as doubtful."""
UNSEEN = 6.0
"""A tile that was not read at all on a photo's doubtful square. It costs less than a miscount."""
NOTHING_LAID = 1.0
"""A photo that is given for a turn, and shows no new tile."""
TILE_UNEXPLAINED = 6.0
"""The cost of each tile of the final board that no turn laid."""

OUT_OF_TURN = 4.0
"""A play where the sheet has points out of turn, which are mostly a bonus or leftovers, or where it has no row."""
UNPLACED = 18.0
"""A play that fits nowhere. It costs more than any two ordinary mistakes."""
UNPLACED_AFTER_UNKNOWN = 6.0
"""A play that fits nowhere, but may have joined earlier tiles that are unknown. It costs less than a miscount."""
BESIDE_MISSING_WORD = 1.5
"""A play that joins the missing word. The rarer the words that would allow it, the more is added."""
RARITY_OF_MISSING_WORD = 0.5
"""The weight of a missing word's rarity. It is below 1 because the true word may not be among those tried."""
MISSING_WORD_UNLISTED = 4.0
"""No listed word is left that could be the missing one."""


def misread(chance: float, likeliest: float) -> float:
    """Return the cost of one reading of a photo's doubtful square, from its chance and that of the likeliest."""
    return min(UNSEEN, log(likeliest / chance)) if chance > 0 else UNSEEN
