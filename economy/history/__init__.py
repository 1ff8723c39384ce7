"""A member's gold history: their lines of the ledger, read back as a page or a spreadsheet."""
