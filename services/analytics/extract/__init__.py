"""From files straight to Parquet, with no store."""
