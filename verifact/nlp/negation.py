"""Words that turn a statement round: negations, and opposite directions."""

from verifact.nlp.phrases import Phrases
from verifact.nlp.sentences import Span

_NEGATIONS = Phrases(
    en=r"""not(?!_(?:only|just|least|merely|to_mention)\b)
        | (?<!(?:or|yes_or)_)no(?![.-]|_(?:doubt|matter|wonder|(?:less|fewer|more|later)_than)\b)
        | never | none | nobody | nothing(?!_but\b) | nowhere | neither | cannot | \p{L}{2,6}n['’]t
        | (?:do|does|did|is|was|are|were|has|have|could|would)nt | (?:fail(?:s|ed)?|unable)_to""",
    sv=r"inte(?!_(?:bara|endast|minst)\b) | ej | icke | aldrig | ing(?:en|et|a|enting) | varken",
    vi=r"""(?<!(?:hàng|phòng|trên|hay|số)_)
           không(?!_(?:chỉ|những|khí|gian|quân|kích|phận|ít|ngừng|dưới|quá)\b|\s?\?)
        | chưa(?!_kể\b|\s?\?) | chẳng(?!_(?:hạn|những)\b)""",
    de=r"nicht(?!_nur\b) | kein(?:e[mnrs]?)? | nie | niemals",
    fr=r"pas | jamais | aucune?",
    es=r"no | nunca | jamás | ningun[ao] | ningún",
)
_UP = Phrases(
    en=r"""increas(?:e[sd]?|ing) | ris(?:e[sn]?|ing) | rose | gr(?:ew|own|ows?|owing) | higher
        | rais(?:e[sd]?|ing) | (?:soar|climb|jump|boost)(?:s|ed|ing)? | surg(?:e[sd]?|ing)
        | (?:went|gone|go(?:es|ing)?)_up | more(?!_than) | doubled | tripled""",
    sv=r"""ök(?:a[rts]?|ade|ning(?:en)?) | st(?:iger|eg|igit) | höj(?:er|de|ts?|s|des) | högre
        | fler(?!_än)""",
    vi=r"tăng(?!_(?:cường|ni)\b) | cao_hơn | nhiều_hơn",
)
_DOWN = Phrases(
    en=r"""(?:decreas|declin|reduc)(?:e[sd]?|ing) | reduction | f(?:ell|alls?|allen|alling)
        | drop(?:s|ped|ping)? | lower(?:s|ed|ing)? | shr[aiu]nk(?:s|ing)? | cut(?:s|ting)?
        | plung(?:e[sd]?|ing) | (?:went|gone|go(?:es|ing)?)_down
        | (?:less|fewer)(?!_than) | halved""",
    sv=r"""minsk(?:a[rts]?|ade|ning(?:en)?) | sj(?:unker|önk|unkit) | sänk(?:er|te|ts?|s|tes)
        | f(?:aller|öll|allit) | lägre | färre(?!_än)""",
    vi=r"giảm | sụt | thấp_hơn | ít_hơn",
)


def find_negations(text: str, language: str = "en") -> list[Span]:
    """The negating words. "Not only" and the like negate nothing."""
    return [Span(*found.span()) for found in _NEGATIONS.finditer(text, language)]


def is_negated(text: str, language: str = "en") -> bool:
    return _NEGATIONS.search(text, language) is not None


def find_direction(text: str, language: str = "en") -> tuple[int, Span] | None:
    """+1 if the text speaks only of a rise and -1 if only of a fall, with the word that says so."""
    up, down = _UP.search(text, language), _DOWN.search(text, language)
    if up and not down:
        return 1, Span(*up.span())
    if down and not up:
        return -1, Span(*down.span())
    return None
