"""How dates are written, by language. In these patterns "_" stands for white space."""

MONTH_NAMES = {
    "en": """january|jan february|feb march|mar april|apr may june|jun july|jul august|aug
        september|sept|sep october|oct november|nov december|dec""",
    "sv": """januari|jan februari|feb mars april|apr maj juni|jun juli|jul augusti|aug
        september|sept|sep oktober|okt november|nov december|dec""",
    "vi": "giêng|một hai ba tư|bốn năm sáu bảy tám chín mười mười_một mười_hai|chạp",
}
_YEAR = r"(?P<year>1\d{3}|2[01]\d{2})"
_DAY = r"(?P<day>3[01]|[12]\d|0?[1-9])"
_MONTH_NUMBER = r"(?P<month>1[0-2]|0?[1-9])"
_TH = r"(?:st|nd|rd|th|:[ae])?"
_UNTIL_DAY = r"(?:\s?[-–]\s?(?P<until>3[01]|[12]\d|0?[1-9]))?"
NUMERIC = [
    rf"{_YEAR}[-/]{_MONTH_NUMBER}[-/]{_DAY}(?:T[\d:.]{{5,15}}Z?)?",
    rf"(?P<left>\d\d?)(?P<mark>[-/.])(?P<right>\d\d?)(?P=mark){_YEAR}",
]
YEARS = [rf"{_YEAR}(?:[-–/](?P<short>\d\d)(?![-/]\d))?"]
FORMS = {
    "en": [
        rf"{_DAY}{_TH}{_UNTIL_DAY}_(?:of_)?MONTH(?:\.?,?_{_YEAR})?",
        rf"MONTH\.?_{_DAY}{_TH}{_UNTIL_DAY}(?:\s?,\s?{_YEAR}|_{_YEAR})?",
        rf"MONTH\.?,?_(?:of_)?{_YEAR}",
        rf"Q(?P<quarter>[1-4])_(?:of_)?{_YEAR}",
        rf"(?P<quarter>first|second|third|fourth)_quarter_(?:of_)?{_YEAR}",
        r"(?P<decade>(?:1\d|20)\d0)['’]?s",
        rf"(?P<century>[12]?\d){_TH}[-\s]century",
    ],
    "sv": [
        rf"{_DAY}{_TH}{_UNTIL_DAY}_MONTH(?:\.?_{_YEAR})?",
        rf"MONTH\.?_{_YEAR}",
        rf"(?P<quarter>första|andra|tredje|fjärde)_kvartalet_{_YEAR}",
        r"(?P<decade>(?:1\d|20)\d0)-tal(?:ets?)?",
    ],
    "vi": [
        rf"(?:ngày_)?{_DAY}_tháng_(?:{_MONTH_NUMBER}|MONTH)(?:(?:,?_năm_|/|,_){_YEAR})?",
        rf"(?<=(?:ngày|hôm|sáng|trưa|chiều|tối|đêm|từ|đến)_\(?){_DAY}[-/.]{_MONTH_NUMBER}(?![-/.]\d)",
        rf"tháng_(?:{_MONTH_NUMBER}|MONTH)(?:,?_năm_|[-/.]){_YEAR}",
        rf"tháng_{_MONTH_NUMBER}",
        rf"quý_(?P<quarter>[1-4]|iv|i{{1,3}})(?:_năm_|[-/]){_YEAR}",
        r"thập_(?:niên|kỷ)_(?P<decade>(?:1\d|20)\d0)",
        r"thế_k[ỷỉ]_(?P<century>[12]?\d)",
    ],
}
QUARTERS = ("1 i first första", "2 ii second andra", "3 iii third tredje", "4 iv fourth fjärde")
# How many years, months, weeks or days from today each phrase is.
RELATIVE = {
    "en": {
        ("year", -1): r"(?<!(?:the|his|her|its|their)_)last_year",
        ("year", 0): "this_year",
        ("year", 1): r"(?<!the_)next_year",
        ("month", -1): r"(?<!the_)last_month",
        ("month", 0): "this_month",
        ("month", 1): r"(?<!the_)next_month",
        ("week", -1): r"(?<!the_)last_week",
        ("week", 0): "this_week",
        ("week", 1): r"(?<!the_)next_week",
        ("day", -1): "yesterday",
        ("day", 0): r"(?<!USA_)today",
        ("day", 1): "tomorrow",
    },
    "sv": {
        ("year", -1): r"förra_året|i\s?fjol",
        ("year", 0): "i_år",
        ("year", 1): "nästa_år",
        ("month", -1): "förra_månaden",
        ("month", 0): "denna_månad|den_här_månaden",
        ("month", 1): "nästa_månad",
        ("week", -1): "förra_veckan",
        ("week", 0): "denna_vecka|den_här_veckan",
        ("week", 1): "nästa_vecka",
        ("day", -1): r"i\s?går",
        ("day", 0): r"i\s?dag",
        ("day", 1): r"i\s?morgon",
    },
    "vi": {
        ("year", -1): "năm_(?:ngoái|trước)",
        ("year", 0): "năm_nay",
        ("year", 1): "năm_(?:tới|sau)",
        ("month", -1): "tháng_trước",
        ("month", 0): "tháng_này",
        ("month", 1): "tháng_(?:tới|sau)",
        ("week", -1): "tuần_trước",
        ("week", 0): "tuần_này",
        ("week", 1): "tuần_(?:tới|sau)",
        ("day", -1): "hôm_qua",
        ("day", 0): "hôm_nay",
        ("day", 1): "ngày_mai",
    },
}
