import re

from claims.detection.wordlists.base import WordLists, anywhere, opening

_PAST = (
    r"var|hade|blev|fick|gick|kom|tog|gav|stod|vann|skrev|sade?|steg|sjönk|föll|dog|låg|gjorde"
    r"|(?-i:[a-zåäö]{2,}(?:ades?|ddes?|gdes?|ktes?|ptes?))"
)
_PRAISE = (
    r"underbar\w*|fantastisk\w*|hemsk\w*|vack(?:er|ert|ra|rast\w*)|ful[at]?|tråkig\w*|äcklig\w*"
    r"|godast\w*|godare|usel\w*|löjlig\w*|överskatta\w+|skamlig\w*|fruktansvär\w+"
)

SWEDISH = WordLists(
    question=opening(
        r"vem|vad|när|var|vart|varför|hur|vilk\w+|är|har|kan|ska|vill|finns|stämmer|kommer|blir|bör"
    ),
    question_without_mark=opening("varför|hur (?:många|mycket)|stämmer det|är det sant"),
    question_tag=re.compile(r", (?:eller hur|inte sant|va)\?\W*$", re.IGNORECASE),
    command=opening(
        """snälla|vänligen|låt oss|glöm inte|klicka|läs|skriv|berätta|rösta|köp (?:nu|en|ett)
        stäng|kontakta|prenumerera|titta|lyssna|ge mig|gå (?:och|till|hem)|dela (?:gärna|detta)"""
    ),
    stance=opening("jag (?:tycker|tror|anser|känner)|enligt min (?:mening|åsikt)|personligen"),
    taste=anywhere(
        rf"""är (?:(?:så|helt|väldigt|verkligen|en|ett|den|det|världens) ){{0,2}}(?:{_PRAISE})
        är (?:den|det|världens) (?:bästa|sämsta)|^jag (?:älskar|hatar|gillar|föredrar|hoppas)
        ^(?:vi|alla|regeringen) (?:borde|bör)|borde (?:skämmas|avgå|förbjudas)|min favorit\w*"""
    ),
    future=anywhere(r"kommer (?:\w+ ){0,3}att|ska|skall|lär"),
    speculation=anywhere(
        r"""nästa (?:år|månad|vecka|val)|i ?morgon|snart|i framtiden|förmodligen|troligen|nog
        (?:om|inom) \w+ år|att (?:vinna|krascha|kollapsa)|jag tror"""
    ),
    promise=opening("(?:jag|vi) (?:ska|lovar|kommer att)"),
    self_talk=opening("som en (?:ai|språkmodell)|jag beklagar|jag har inte tillgång"),
    attribution=anywhere(
        r"sa|sade|säger|skrev|skriver|uppger|uppgav|hävda\w+|enligt(?! min)|visar|prognos\w*|utsågs"
    ),
    scheduled=anywhere(r"hållas|äga rum|träda i kraft|öppnas?|lagen|avtalet|planera\w*|invigas"),
    past=anywhere(_PAST),
    verb=anywhere(rf"{_PAST}|är|har|kan|ligger|finns|orsakar|innehåller|består|bor|tillverkar"),
    evaluation=anywhere(
        rf"{_PRAISE}|bäst\w*|sämst\w*|bra|dålig\w*|fel|viktig\w*|borde|bör|måste|tycker|tror|anser"
    ),
    personal=anywhere("jag|mig|min|mitt|mina|vi|oss|vår|vårt|våra|du|dig|din|ditt|ni"),
    speech=anywhere("sa|sade|säger|skrev|skriver|uppgav|hävdade|kallade"),
    statistical=anywhere(r"procent\w*|genomsnitt\w*|majoritet\w*|hälften|fördubbl\w+|andel\w*"),
    scientific=anywhere(
        r"""studie\w*|forsk\w+|vetenskap\w*|vaccin\w*|virus\w*|bakterie\w*|sjukdom\w*|\w*cancer
        gener|celler|klimat\w*|koldioxid\w*|strålning\w*|planet\w*|autism"""
    ),
    definitive=anywhere(
        "alltid|aldrig|ingen|enda|första|störst[ae]?|minsta|högsta|längsta|äldsta|huvudstad"
    ),
    temporal=anywhere("nu|i ?dag|i ?går|nyligen|sedan|fortfarande|hittills|för närvarande"),
    historical=anywhere(r"\w*världskriget|århundrade\w*|medeltid\w*|vikingatid\w*|antiken"),
    connective=opening("(?:ja|nej|dessutom|alltså|sammanfattningsvis),|men|och"),
    filler=anywhere("ju|faktiskt|verkligen"),
    preposition=anywhere("i|på|från|till|för|sedan|under|före|efter|av|med|vid|mot"),
    he=anywhere("han|hans"),
    she=anywhere("hon|hennes"),
    organisation=anywhere("företaget|bolaget|myndigheten|banken|organisationen|klubben"),
    place=anywhere("staden|landet|kommunen"),
    possessives=frozenset({"hans", "hennes"}),
    possessive_ending="s",
    date_formats={
        "year": ("år", "{y}"),
        "month": ("i", "{month} {y}"),
        "day": ("", "den {d} {month} {y}"),
    },
    months=(
        *("januari", "februari", "mars", "april", "maj", "juni", "juli"),
        *("augusti", "september", "oktober", "november", "december"),
    ),
)
