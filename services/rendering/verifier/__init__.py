"""The verifier: one HTML file that checks a record or a bundle offline.

Its scripts follow docs/specification.md, and must share no code with the host or its page.
"""
