"""Judging other people's searches and heaps. `docs/grading.md` has the rules.

The `referee` judges any search, for the window and the commands alike, by following its `variants`.
`grading` gives a program its `problems`, has the `runner` run it, and judges what it prints.
`mistakes` and `heap_mistakes` name the likely cause of a failure, and `audit` judges a trace.
"""
