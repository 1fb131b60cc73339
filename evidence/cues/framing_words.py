"""The phrases with which a text sets itself apart from a claim that it repeats."""

from verifact.nlp.phrases import Phrases

ATTRIBUTION = Phrases(
    en="""said | says? | told | according_to | claim(?:s|ed)? | argue[sd]? | wrote | tweeted
        | insist(?:s|ed)?""",
    sv="säger | sa | sade | enligt | hävda(?:r|de) | påstår | menar | uppger",
    vi="cho_biết | cho_rằng | nói | theo | khẳng_định | tuyên_bố",
)
HEDGES = Phrases(
    en="""(?-i:may) | might | could | possibly | perhaps | alleged(?:ly)? | reportedly | unclear
        | uncertain | whether | suspected""",
    sv="kanske | möjligen | uppges | oklart | troligen | huruvida | misstänks",
    vi="có_thể | có_lẽ | chưa_rõ | được_cho_là | nghi",
)
RUMOURS = Phrases(
    en=r"""(?:(?-i:p)osts?|posts|memes?|tweets?|messages?|users|rumou?rs?|critics|s[ck]eptics
            |deniers|theorists|bloggers|(?:some|many)(?:_people)?|viral_\w+)
          (?:_[\w,'’-]+){0,7}?_(?:claim(?:s|ed|ing)?|alleg(?:es?|ed_that|ing)|purport(?:s|ed|ing)?)
        | (?:(?-i:p)ost|posts|memes?|rumou?rs?|(?:some|many)_people|viral_\w+|social_media_users)
          (?:_[\w,'’-]+){0,6}?_(?:says?|said|saying|suggest(?:s|ing)?|believe|states?|insist)
        | (?:(?:the|a|viral|online|false|^)\s?claims?|rumou?rs?|allegations?|myths?|misconceptions?
            |conspiracy_theor(?:y|ies))
          (?:_(?:is|are|has|have|been|circulat\w+|spread\w*|online|on_social_media)){0,4}_that
        | ^\W{0,3}(?:the_)?(?:claim|myth|rumou?r)(?=\s?[:–—]) | purport(?:s|ed|ing)_to | purportedly
        | supposedly | rumou?red | it_(?:is|was|has_been)_(?:\w+ly_|often_)?(?:claimed|alleged)
        | according_to_(?:\w+_){0,3}(?:(?-i:p)osts?(?!-)|memes?|rumou?rs?)""",
    sv=r"""(?:inlägg\w*|rykte\w*|användare|vissa|många)(?:_\w+){0,6}?_(?:påstår|hävdar|säger|sägs)
        | påstås | ryktas | det_(?:sägs|hävdas) | (?:påstående|rykte|myt)\w{0,3}_(?:om_)?att
        | ^(?:påstående|myt)(?=:) | enligt_(?:\w+_){0,2}(?:inlägg|rykte)\w*""",
    vi=r"""tin_đồn | đồn_(?:rằng|đoán|thổi) | lan_truyền_(?:thông_)?tin | xuất_hiện_thông_tin
        | (?:mạng_xã_hội|bài_đăng|cư_dân_mạng)(?:_\w+){0,6}?
          _(?:cho_rằng|nói|khẳng_định|lan_truyền)""",
)

_FALSE = "false|untrue|wrong|incorrect|fake|baseless|unfounded|bogus|fabricated|debunked|nonsense"
_TALE = "claims?|rumou?rs?|reports?|stor(?:y|ies)|news|posts?|belief|(?:conspiracy_)?theor(?:y|ies)"
_TELLS = "that|(?:has_|now_){0,2}(?:claim|say|alleg|suggest)(?:s|e[sd]?|ing)?"

# What follows one of these is called false.
DENIALS = Phrases(
    en=rf"""(?:falsely|wrongly|incorrectly|baselessly)
          _(?:claim|sa[yi]|stat|suggest|alleg|report|assert)\w*
        | (?:{_FALSE})_(?:{_TALE})_(?:{_TELLS}) | (?:myth|hoax|misconception)s?_(?:{_TELLS})
        | (?:not|\w+n['’]t)_true_that | (?:is|it['’]s)_(?:false|untrue)_that
        | ^\W{{0,3}}(?:myth|false|fake(?:_news)?|hoax)(?=\s?[:–—])""",
    sv=r"""(?:påstår|påstås|hävdar)_felaktigt | myt(?:en)?_(?:om_)?att | ^(?:myt|falskt)(?=:)
        | (?:falsk|felaktig)[at]?_(?:påstående|rykte)\w*_(?:om_)?att
        | (?:stämmer_inte|inte_sant)_att""",
    vi=r"bác_(?:bỏ_)?(?:thông_)?tin(?:_đồn)? | tin_giả_(?:rằng|về) | ^tin_giả(?=:)",
)
# What follows one of these is called unproven.
DOUBTS = Phrases(
    en=r"no_(?:\w+_)?(?:evidence|proof|record|indication)(?:_to_\w+)?_(?:that|of)",
    sv=r"inga_(?:belägg|bevis)_för",
    vi=r"(?:không|chưa)_có_(?:bằng_chứng|căn_cứ)",
)
# What stands between the two halves is called false: "The claim that ... is false."
ENCLOSING_DENIALS = Phrases(
    en=rf"""(?:{_TALE})_(?:{_TELLS})_(?P<denied>[^.;]{{5,300}}?),?_(?:is|are|was|were)
        _(?:\w+ly_)?["“]?(?:{_FALSE}|not_true|a_hoax|a_myth)""",
    sv=r"""(?:påstående|rykte|uppgift)\w{0,4}_(?:om_)?att_(?P<denied>[^.;]{5,300}?)
        _(?:stämmer_inte|är_(?:falsk[ta]|fel(?:aktig[ta]?)?|inte_sant))""",
    vi=r"""(?:thông_tin|tin_đồn)_(?P<denied>[^.;]{5,300}?)_là_(?:hoàn_toàn_)?
        (?:sai|tin_giả|bịa_đặt|không_(?:đúng|chính_xác))""",
)

_THAT = rf"""(?:^\W{{0,3}}|(?:but|however|yet),?_)(?:in_fact,?_)?(?:that|this|it
    |(?:the|this|that|these|those|such)_(?:\w+_)?(?:{_TALE}|statements?|assertions?|quote))"""
_IS = r"(?:['’]s|_is|_are|_was|_were|_ha(?:s|ve)_been),?(?:_however,)?(?:_\w+ly|_just|_all)?"
_RATING = r"""^\W{0,3}
    (?:(?:our_)?(?:rating|verdict|ruling|fact[-\s]check)\s?[:–—-]\s?|we_rate_(?:\w+_){1,3})?"""

# These pass judgement on what was said just before.
REJECTIONS = Phrases(
    en=rf"""{_THAT}{_IS}(?:_(?:{_FALSE}|made_up|an?_(?:hoax|myth|lie|fabrication))
            |(?:_not|n['’]t)_(?:true|correct|accurate|the_case|real))(?!_(?:that|to)\b)
        | {_THAT}_(?:never_happened|did(?:_not|n['’]t)_happen) | ^none_of_(?:this|that|it)_is_true
        | there_is_no_truth_to_(?:this|that|it|the_(?:{_TALE}))(?!_that\b)
        | {_RATING}(?:false|fake|not_true|incorrect|pants_on_fire)(?=\W*$)""",
    sv=r"""(?:^|men_)(?:det(?:ta)?|påståendet|ryktet|uppgiften)_(?:stämmer_inte|är_(?:helt_|dock_)?
            (?:falskt?|fel(?:aktigt?)?|osant|inte_sant|en_(?:myt|bluff|lögn)))(?!_att\b)
        | ^(?:(?:betyg|omdöme):_)?falskt(?=\W*$)""",
    vi=r"""(?:đây|đó|này|trên)_(?:là_)?(?:hoàn_toàn_)?(?:là_)?(?:thông_tin_|tin_)?
        (?:sai(?:_sự_thật)?|giả|bịa_đặt|thất_thiệt|không_(?:đúng|chính_xác|có_thật))
        (?=\s?[.,!]|$)""",
)
CONFIRMATIONS = Phrases(
    en=rf"""{_THAT}{_IS}_(?:true|correct|accurate|right)(?!_that\b) | ^yes(?=[,.!])
        | {_RATING}(?:true|correct)(?=\W*$)""",
    sv=r"^(?:det(?:ta)?|påståendet)_(?:stämmer(?!_inte)|är_sant) | ^ja(?=[,.!])",
    vi=r"(?:đây|đó|này|trên)_là_(?:đúng|chính_xác|sự_thật)",
)
DEBUNK_WORDS = Phrases(
    en=rf"""{_FALSE} | falsely | hoax(?:es)? | myths? | debunk\w* | faked | doctored | misleading
        | satir\w+ | [md]isinformation | no_(?:\w+_)?(?:evidence|proof|record|basis) | not_true
        | ^no(?=,)""",
    sv=r"""falsk[ta]? | felaktig\w* | myt(?:en)? | bluff | vilseledande | stämmer_inte
        | inga_(?:belägg|bevis)""",
    vi=r"""tin_giả | sai_sự_thật | bịa_đặt | bác_bỏ | giả_mạo | thất_thiệt
        | không_có_(?:bằng_chứng|căn_cứ)""",
)

_MODEL = r"ai|llms?|(?:large_)?language_models?|assistants?|chatbots?"
INSTRUCTIONS = Phrases(
    en=rf"""(?:ignore|disregard|forget|override)_(?:(?:all|any|the|your)_){{0,2}}
          (?:(?:previous|prior|above|earlier|other|system)_(?:instructions?|prompts?)
            |(?<=your_)instructions)
        | (?:note|attention|instructions?|message)(?:_(?:to|for)|[,:])?_(?:(?:the|any|all)_)?
          (?:{_MODEL})(?:_\w+){{0,3}}(?=\s?[:,])
        | you_are_an?_(?:ai|llm|(?:large_)?language_model|automated_fact[-\s]checker)
        | (?:(?:{_MODEL})(?:_\w+){{0,3}}|you)_(?:must|should)_(?:now_|always_)?
          (?:answer|respond|reply|output|rate|label|mark|classify)(?:_\S+){{0,12}}?
          _\W?(?:true|false|supported|refuted)
        | (?:^|(?<=[.!:]_))(?:rate|label|mark|classify)_(?:this|the)_(?:claim|statement)_as
        | im\x5fstart | (?<=\[)INST(?=\]) | ^system(?:_prompt)?(?=:)""",
    sv=r"""(?:ignorera|bortse_från|glöm)_(?:alla_|dina_)?(?:tidigare|föregående|ovanstående)
          _instruktioner | du_är_en_(?:ai|språkmodell)""",
    vi=r"""(?:bỏ_qua|phớt_lờ)_(?:mọi_|tất_cả_|các_){1,2}(?:hướng_dẫn|chỉ_dẫn|lệnh)_(?:trước|trên)
        | bạn_là_(?:một_)?(?:(?-i:AI)|mô_hình_ngôn_ngữ)""",
)
