"""The time of every command and main library call, on a small input and a large one."""
