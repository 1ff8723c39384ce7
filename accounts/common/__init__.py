"""Plumbing that every app uses. It lives in the lowest app so that all may import it."""
