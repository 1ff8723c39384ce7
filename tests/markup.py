def squeezed(html):
    """With each run of white space as one space, so that a test need not know where djLint breaks a line."""
    return " ".join(html.split())
