"""The queue of mail and web push."""
