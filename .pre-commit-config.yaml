# The same checks as `make check`, with the versions in constraints.txt.
repos:
  - repo: local
    hooks:
      - id: check
        name: ruff, pyright and import-linter
        entry: make check
        language: system
        pass_filenames: false
        files: \.py$|^pyproject\.toml$
