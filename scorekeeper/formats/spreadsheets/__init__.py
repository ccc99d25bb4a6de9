"""Tables that people bring as xlsx or CSV: rosters, results and score sheets."""
