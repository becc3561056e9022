"""What players far apart need besides the rules: take-backs, agreements, pace and private tags."""
