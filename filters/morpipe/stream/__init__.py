"""What every command shares: records, input, output, messages and exit statuses."""
