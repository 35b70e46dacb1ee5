"""Projects ended games into fact tables in Parquet files, and queries them with DuckDB."""
