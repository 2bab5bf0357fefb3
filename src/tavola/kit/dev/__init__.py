"""`tavola dev`: one table with every seat in view, replayed whenever the rules are saved."""
