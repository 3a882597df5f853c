"""Making a record's `ud` final, once, wherever it comes from."""
