"""People who use the whole site as its real pages do: they arrive, queue, play and go again."""
