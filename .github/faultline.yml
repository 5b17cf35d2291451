# Sample projects, which the tests read as text.
ignore: [fixtures]
tests: [bench]
