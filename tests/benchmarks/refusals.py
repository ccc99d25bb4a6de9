"""How soon a file that is past a limit is refused."""

import zipfile

import openpyxl

from scorekeeper import limits
from tests.benchmarks.measuring import in_turns, scorekeeper

ROWS = limits.SPREADSHEET_ROWS + 100
RESULTS = "Player 1,Score 1,Player 2,Score 2\n"
ROUNDS = limits.ROUNDS + 1
TEXTS = {
    "one line.csv": lambda: "x\n",
    "200,100 rows.csv": lambda: RESULTS + "Анна,400,Ben,300\n" * ROWS,
    "100,000 turns.csv": lambda: "Player,Word,Score\n" + "Ann,CAT,10\n" * 100_000,
    "a million lines.gcg": lambda: "#player1 a Ann\n#player2 b Bo\n" + ">a: A - +0 0\n>b: B - +0 0\n" * 500_000,
    "10,000 entries.gcg": lambda: "#player1 a Ann\n#player2 b Bo\n" + ">a: A - +0 0\n>b: B - +0 0\n" * 5_000,
    "a million lines.txt": lambda: "rules english\nplayers Ann, Bo\n" + "note a remark\n" * 1_000_000,
    "501 rounds.t": lambda: f"Ann 1500{' 2' * ROUNDS};{' 400' * ROUNDS}\n" * 2_000,
    "501 rounds.tou": lambda: "*M01.01.2026 Cup\n*A\n" + f"{'Ann':20}{' 2400   2' * ROUNDS}\n" * 2_000,
}


def refusals(folder):
    """Print the time and memory of each refusal. The first file is tiny, and shows what starting takes."""
    commands = {}
    for name, text in TEXTS.items():
        (folder / name).write_text(text(), encoding="utf-8")
        commands[name] = ["import", folder / name]
    commands["200,100 rows.xlsx"] = ["import", _long_workbook(folder / "long.xlsx")]
    (folder / "words.txt").write_text("ABC\n" * (limits.WORDS + 100), encoding="utf-8")
    commands["ten million words"] = ["lexicon", "add", folder / "words.txt"]
    runs = [scorekeeper(folder / "refusals.db", *command) for command in commands.values()]
    for name, (seconds, megabytes) in zip(commands, in_turns(runs, 3, code=2)):
        print(f"refusing {name}: {seconds:.2f} s, {megabytes:.0f} MB")


def _long_workbook(path):
    """A workbook whose rows are put in as XML, since openpyxl would take half a minute to write them."""
    book = openpyxl.Workbook()
    book.active.append(RESULTS.strip().split(","))
    book.save(short := path.with_name("short.xlsx"))
    seat = '<c r="{0}{2}" t="inlineStr"><is><t>Player {3}</t></is></c><c r="{1}{2}" t="n"><v>400</v></c>'
    rows = "".join(
        f'<row r="{line}">{seat.format("A", "B", line, line % 200)}{seat.format("C", "D", line, line % 199)}</row>'
        for line in range(2, ROWS + 2)
    )
    with zipfile.ZipFile(short) as old, zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"</sheetData>", f"{rows}</sheetData>".encode()))
    return path
