"""Hand after hand, to a target."""
