"""The columns of reports. Code finds a column by its key, which is the same in every language."""

from scorekeeper.language import N_, _

Columns = dict[str, str]
"""The translated heading of each column, by its key, from left to right."""

_HEADINGS = {
    "amount": N_("Amount"),
    "announced": N_("Announced"),
    "attendance": N_("Attendance"),
    "average": N_("Average"),
    "career_games": N_("Career games"),
    "class": N_("Class"),
    "club": N_("Club"),
    "computed": N_("Computed"),
    "date": N_("Date"),
    "details": N_("Details"),
    "division": N_("Division"),
    "explanation": N_("Explanation"),
    "board": N_("Board"),
    "match_points": N_("Match points"),
    "figure": N_("Figure"),
    "fourth": N_("Fourth"),
    "game": N_("Game"),
    "games": N_("Games"),
    "item": N_("Item"),
    "kind": N_("Kind"),
    "losses": N_("Losses"),
    "member_id": N_("Member number"),
    "name": N_("Name"),
    "new_rating": N_("New rating (estimate)"),
    "note": N_("Note"),
    "number": N_("No."),
    "opponent": N_("Opponent"),
    "other_names": N_("Other names"),
    "place_points": N_("Place points"),
    "player": N_("Player"),
    "points": N_("Points"),
    "prize": N_("Prize"),
    "rank": N_("Rank"),
    "rating": N_("Rating"),
    "round": N_("Round"),
    "running_total": N_("Running total"),
    "season_points": N_("Season points"),
    "second": N_("Second"),
    "spread": N_("Spread"),
    "square": N_("Square"),
    "stage": N_("Stage"),
    "starts": N_("Starts"),
    "table": N_("Table"),
    "team": N_("Team"),
    "third": N_("Third"),
    "tournament": N_("Tournament"),
    "tournaments": N_("Tournaments"),
    "turn": N_("Turn"),
    "win_share": N_("Wins, %"),
    "winner": N_("Winner"),
    "wins": N_("Wins"),
    "wins_against": N_("Wins against"),
    "word_check": N_("Word check"),
    "words": N_("Words"),
}


def columns_of(*keys: str) -> Columns:
    """The columns of these keys, with their usual headings."""
    return {key: _(_HEADINGS[key]) for key in keys}
