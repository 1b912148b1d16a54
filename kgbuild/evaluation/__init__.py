"""The two shared tasks' official metrics, and predictions in their layouts."""
