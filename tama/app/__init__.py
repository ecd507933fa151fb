"""The ledger that keeps the pet, the watcher that looks at it, and the use cases."""
