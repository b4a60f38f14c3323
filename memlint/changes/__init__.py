"""The only code that changes a user's files, and the record that lets them be put back."""
