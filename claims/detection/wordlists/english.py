import re

from claims.detection.wordlists.base import WordLists, anywhere, opening

_AUXILIARY = (
    "(?:is|are|was|were|do|does|did|has|have|had|could|would|should)(?:n't)?|can(?:'t)?|will|won't"
)
_ASKING = "who|whom|whose|what|when|where|why|how|which"
_PAST = (
    "was|were|had|did|became|began|built|bought|brought|came|chose|drew|fell|fought|found|gave|got"
    "|grew|held|hit|kept|knew|led|left|lost|made|met|paid|ran|rose|said|sang|sank|saw|sent|shot"
    "|sold|spent|spoke|stood|struck|taught|told|took|went|won|wrote|cut|(?-i:[a-z]{2,}[a-df-z]ed)"
)
_PRESENT = (
    "is|are|has|have|does|can|cannot|may|will|must|contains?|includes?|causes?|remains?|lies"
    "|stands|employs?|produces?|makes|holds|covers|consists?|flows|orbits|owns|runs|sells|serves"
    "|offers|provides?|uses|lives|leads|occurs?|attracts|weighs|says|kills?|cures?|prevents?"
)
_PRAISE = (
    "amazing|awesome|awful|beautiful|boring|brilliant|delicious|disgraceful|disgusting|dreadful"
    "|fantastic|gorgeous|horrible|lovely|outrageous|overrated|underrated|pathetic|ridiculous"
    "|shameful|stupid|tasty|terrible|ugly|wonderful|immoral|evil|cute|fun"
)
_VERY = "(?:(?:so|very|really|just|simply|truly|absolutely|totally|pretty|by far|clearly) ){0,2}"
_ORDERS = (
    "ask|buy|call|check|click|close|come|consider|consult|contact|describe|explain|follow|give|go"
    "|help|ignore|imagine|join|keep|leave|list|listen|look|make|open|put|read|see|send|share|show"
    "|shut|sign|stay|stop|subscribe|summari[sz]e|take|tell|think|translate|try|turn|visit|vote"
    "|wake|wash|watch|write|bring|pass|get"
)
_AFTER_AN_ORDER = (
    "a|an|the|this|these|your|our|my|me|us|him|her|them|it|all|up|out|off|down|here|now|for|at"
    "|to|about|sure|home|away|yes|no|and"
)

ENGLISH = WordLists(
    question=opening(
        rf"(?:(?:and|but|so|well|now|then|in|on|at|for|to),? )?(?:{_ASKING}|{_AUXILIARY}|am|shall)"
    ),
    question_without_mark=opening(
        rf"(?:who|what|when|where|why|how) (?-i:{_AUXILIARY})|how (?:many|much)|is it true"
    ),
    question_tag=re.compile(r", (?:right|no|correct|\w+n['’]t \w+)\?\W*$", re.IGNORECASE),
    command=opening(
        rf"""please|let's|let (?-i:us|me)|(?:do not|don't) (?-i:[a-z]+)|feel free|be sure
        (?:just |now,? |so )?(?:{_ORDERS}) (?-i:{_AFTER_AN_ORDER})"""
    ),
    stance=opening(
        """(?:personally,? )?i (?:really |just |personally )?(?:think|believe|feel|reckon|guess)
        in my (?:humble |honest )?(?:opinion|view)|if you ask me"""
    ),
    taste=anywhere(
        rf"""(?:is|are|looks?|sounds?|it's|that's) {_VERY}(?:an? |the most )?(?-i:{_PRAISE})
        (?:is|are) {_VERY}the (?-i:best|worst|greatest|coolest|nicest|prettiest|tastiest)(?! (?:known|selling|paid|preserved|documented|performing|affected|hit|way|source|treatment|predictor|cause|threat|risk|contributor))
        (?:is|are) {_VERY}an? (?:disgrace|joke|idiot|fool|moron|masterpiece)
        tastes? {_VERY}(?:much )?(?:better|worse|great|good|bad|{_PRAISE})
        ^(?:i|we) (?:really |just )?(?:love|like|hate|prefer|adore|dislike|hope|wish)|my favou?rite
        ^(?:we|everyone|everybody|the government|congress|politicians) (?:really |all )?(?:should(?:n't)?|ought to)
        should (?:be (?:ashamed|banned|abolished|illegal|legal|fired|free)|resign)"""  # noqa: E501
    ),
    future=anywhere(r"(?-i:will)|won't|\w+'ll|going to|gonna|(?:is|are) (?:likely|bound) to"),
    speculation=anywhere(
        r"""next (?:year|month|week|decade|century|season|election|summer|winter|spring|autumn)
        tomorrow|soon|some ?day|one day|eventually|probably|surely|inevitably|in the (?:near )?future
        in the (?:coming|next)|(?:in|within) (?:\w+|a few) (?:years|decades)|by the end of
        i (?:predict|bet|expect|think|believe)|(?:will|going to) (?:win|crash|collapse)"""  # noqa: E501
    ),
    promise=opening(
        r"(?:(?:and|but|so),? )?(?:i|we)(?: will| won't|'ll|(?:'m|'re| am| are) going to)"
    ),
    disclaimer=opening(
        r"as an? (?:ai|(?:ai |large )?language model)[^,]{0,30}, i (?:do not|don't|cannot|can't)"
        r"(?!.*\b(?:but|however)\b)"
    ),
    self_talk=opening(
        """as an? (?:ai|artificial intelligence|(?:large )?language model)|i(?:'m| am) sorry
        i apologi[sz]e|i (?:do not|don't) have (?:access|the ability|personal|real-time|enough)
        i hope (?:this|that) helps|good (?:morning|afternoon|evening)|thanks|thank you|hello"""
    ),
    attribution=anywhere(
        """said|says?|told|wrote|tweeted|stated|announced|claim(?:s|ed)|according to|warn(?:s|ed)
        predict(?:s|ed)|forecasts?|project(?:s|ed|ions?)|estimate[sd]|promised|pledged|vowed
        reported|study|studies|survey|poll|voted|ranked|named|rated|found that|shows? that"""
    ),
    scheduled=anywhere(
        """be held|take (?:place|effect)|come into (?:force|effect)|hosts?|hosted|expires?|opens?
        scheduled|plans?|law|bill|act|treaty|contract|budget|eclipse|begin|start|starting|receive"""
    ),
    past=anywhere(rf"{_PAST}|(?:has|have|\w+'ve) (?:been|never|already)"),
    verb=anywhere(rf"{_PAST}|{_PRESENT}"),
    evaluation=anywhere(
        rf"""{_PRAISE}|best|worst|better|worse|good|bad|great|wrong|fair|unfair|important|proud
        should(?:n't)?|ought|must|need to|have to|think|believe|feel|opinion|hope|love|hate|seems?
        disgrace|mistake|shame|deserves?|perhaps|maybe|unacceptable"""
    ),
    personal=anywhere("i|me|my|we|us|our|you|your"),
    speech=anywhere("said|says?|told|wrote|tweeted|stated|declared|claimed|called|quoted?"),
    statistical=anywhere(
        """per ?cent(?:age)?|average|median|majority|doubled|tripled|halved|twice|rates?|half of
        millions|billions|thousands|per capita|(?:a|one|two|three)[ -](?:thirds?|quarters?)"""
    ),
    scientific=anywhere(
        r"""stud(?:y|ies)|research(?:ers)?|scien(?:ce|tists?|tific)|clinical|experiments?|vaccin\w+
        virus(?:es)?|bacteri\w+|diseases?|cancers?|infections?|genes?|genetic|dna|cells?|proteins?
        molecules?|atoms?|chemicals?|acids?|species|climate|warming|carbon|radiation|gravit\w+
        planets?|orbits?|magnetic|immune|symptoms?|cures?|autism|evolution|brain|oxygen|covid\S*"""
    ),
    definitive=anywhere(
        r"""always|never|every|no one|nobody|none|the (?:only|first|last|most|least|sole)
        (?:larg|bigg|small|high|low|tall|long|short|old|young|fast|deep|rich|poor|hott|cold)est
        is (?:defined|known) as|is the capital|refers to|proven|impossible|definitely"""
    ),
    temporal=anywhere(
        "currently|recently|today|yesterday|now|since|until|ago|no longer|so far|still|already"
    ),
    historical=anywhere(
        "century|centuries|ancient|medieval|empire|dynasty|world war|civil war|revolution|bce?"
    ),
    connective=opening(
        r"""(?:however|therefore|thus|moreover|furthermore|additionally|also|meanwhile|in fact|indeed|in addition|in contrast|for example|for instance|overall|finally|first(?:ly)?|second(?:ly)?|yes|no|well|so|now|look|again|of course|actually|in (?:summary|conclusion|short)|on the other hand|you know|as i said),
        (?-i:And|But|Whereas)(?= [a-z])|(?:it is|it's) (?:important to note|worth noting) that
        as of my (?:last |latest )?(?:knowledge|training|update)[^,]{0,50},
        (?:i repeat|to repeat|once again)[,:]"""  # noqa: E501
    ),
    filler=anywhere("the|a|an|indeed|really|actually"),
    preposition=anywhere(
        """in|on|at|of|from|to|for|since|until|by|with|during|before|after|through|near|across
        into|over|under|between|throughout|against|about|early|late"""
    ),
    he=anywhere("he|his"),
    she=anywhere("she|^her"),
    it=anywhere("(?-i:[Ii]ts?)"),
    they=anywhere("they|their"),
    empty_subject=opening(
        r"""it(?:'s| is| was| has been| would be| can be| may be) (?:\w+ ){1,3}(?:that|whether|if)
        it(?:'s| is| was) (?:\w+ )?(?:important|hard|difficult|easy|possible|impossible|illegal|legal|time|necessary|safe|not until)
        it (?:seems|appears|turns out|takes|took|depends|rain\w+|snow\w+)"""  # noqa: E501
    ),
    organisation=anywhere(
        """the (?:company|firm|bank|agency|organi[sz]ation|charity|airline|carmaker|automaker|retailer|manufacturer|startup|university|club|band)"""  # noqa: E501
    ),
    place=anywhere("the (?:city|town|country|island|village)"),
    possessives=frozenset({"his", "her", "its", "their"}),
    possessive_ending="'s",
    date_formats={
        "year": ("in", "{y}"),
        "month": ("in", "{month} {y}"),
        "day": ("on", "{d} {month} {y}"),
    },
    months=(
        *("January", "February", "March", "April", "May", "June", "July"),
        *("August", "September", "October", "November", "December"),
    ),
)
