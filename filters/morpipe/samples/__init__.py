"""Language samples as people type and save them, turned into CHAT."""
