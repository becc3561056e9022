"""The stronger opponent. It weighs every action by its gain against the risk to the initiative."""
