"""Who has won one of Watch's full boards, step by step: by union-find, or by a path search."""
