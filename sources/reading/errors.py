from verifact.errors import UnreadableError


class NoArticleError(UnreadableError):
    """The markup holds no article, though the page's scripts might write one."""
