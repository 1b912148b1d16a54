"""The two shared tasks' file layouts, read and written."""
