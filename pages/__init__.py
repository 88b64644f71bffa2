"""The app: a folder a page, over ui, state and server. See docs/architecture.md."""
