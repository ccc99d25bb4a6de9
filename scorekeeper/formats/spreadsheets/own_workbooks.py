"""Recognising a workbook that scorekeeper exported. Most of its worksheets repeat the same players and games."""

from collections.abc import Collection, Sequence

from scorekeeper.formats.spreadsheets.spreadsheet import Kind
from scorekeeper.language import LANGUAGES, _, speaking


def workbook_language(titles: Sequence[str]) -> str | None:
    """Return the language in which we exported the workbook with these worksheets, or None if it is not ours."""
    for language in LANGUAGES:
        with speaking(language):
            if _("Standings") in titles and not {_("Results"), _("Statistics")}.isdisjoint(titles):
                return language
    return None


def standings_title(titles: Sequence[str]) -> str | None:
    """Return the title of the worksheet Standings, or None if the workbook is not ours."""
    if (language := workbook_language(titles)) is None:
        return None
    with speaking(language):
        return _("Standings")


def repeating_worksheets(titles: Sequence[str], kinds: Collection[Kind]) -> set[str]:
    """Give the titles of our own worksheets that must not be read. Worksheets that a user added are read."""
    if (language := workbook_language(titles)) is None:
        return set()
    with speaking(language):
        ours = [_("Teams"), _("Crosstable"), _("Wall chart"), _("Pairings"), _("Moves"), _("Findings")]
        ours += [_("Statistics"), _("Protocol"), _("Prizes"), _("Bracket"), _("Matches")]
        if "roster" not in kinds or ("results" in kinds and _("Results") in titles):
            ours.append(_("Standings"))
        else:
            ours.append(_("Results"))
    # A title may go on with a division's name, or with the number of a further worksheet.
    return {title for title in titles if any(f"{title} ".startswith(f"{own} ") for own in ours)}
