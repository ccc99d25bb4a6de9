"""GCG game logs, as Quackle, Woogles, Macondo and cross-tables exchange them."""
