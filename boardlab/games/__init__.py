"""The built-in games. Each imports `boardlab.kit` and nothing else of ours."""
