"""Speed, as ratios measured side by side. Run: uv run python -m benchmarks"""
