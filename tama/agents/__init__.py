"""What each coding session has open. The hook imports this, so it imports nothing slow."""
