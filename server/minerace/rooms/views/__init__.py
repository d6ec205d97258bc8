"""What each viewer may see. All is built from what is public; nothing by deleting secrets."""
