"""Units as written in English, Vietnamese and Swedish, and their size in a common unit."""

from functools import cache
from typing import NamedTuple

import regex

from verifact.nlp.phrases import Pattern

PER_CENT = "%"
POINTS = "percentage points"
CELSIUS, FAHRENHEIT, DEGREES = "°C", "°F", "°"
ORDINAL = "ordinal"
TIMES = "times"
CURRENCIES = frozenset({"USD", "EUR", "GBP", "SEK", "VND", "INR", "NGN", "JPY", "CNY"})

_YEAR = 365.25 * 86400
_METRE = r"met(?:er|re)s?"

# The common unit, the size in it, and the spellings. "_" is a space or a hyphen.
_UNITS: list[tuple[str, float, str]] = [
    (POINTS, 1, r"(?:percentage|per_?cent|%)_points?|procentenhet(?:er)?|điểm_(?:phần_trăm|%)"),
    (POINTS, 0.01, r"basis_points?|điểm_cơ_bản"),
    (PER_CENT, 1, r"%|per_?cent|pct|procents?|phần_trăm"),
    (CELSIUS, 1, r"[°º˚]\s?C|℃|(?:degrees?|grader|độ)_(?:celsius|centigrade|C)|celsius|(?-i:C)"),
    (FAHRENHEIT, 1, r"[°º˚]\s?F|℉|(?:degrees?|grader|độ)_(?:fahrenheit|F)|fahrenheit|(?-i:F)"),
    (DEGREES, 1, r"[°º]|degrees?|grader|độ"),
    ("m/s", 1 / 3.6, rf"km/(?:h|giờ|tim)|kph|(?:km|kilo{_METRE})_(?:per_hour|an_hour|i_timmen)"),
    ("m/s", 0.44704, r"mph|miles_(?:per|an)_hour"),
    ("m/s", 1, rf"m/s|{_METRE}_per_se[ck][ou]nd"),
    ("m²", 1e6, rf"km[2²]|(?:square|sq\.?)_(?:km|kilo{_METRE})|kvadratkilometer|km_vuông"),
    ("m²", 2_589_988.11, r"(?:square|sq\.?)_mi(?:les?)?"),
    ("m²", 0.09290304, r"(?:square|sq\.?)_(?:feet|foot|ft)"),
    ("m²", 1, rf"m[2²]|square_{_METRE}|kvadratmeter|kvm|mét_vuông"),
    ("m²", 1e4, r"hectares?|hektar|ha|héc_?ta"),
    ("m²", 4046.856, r"acres?"),
    ("l", 1000, rf"m[3³]|cubic_{_METRE}|kubikmeter|mét_khối"),
    ("l", 1, r"lit(?:er|re)s?|lít"),
    ("l", 0.001, r"ml|millilit(?:er|re)s?"),
    ("l", 3.785412, r"gallons?"),
    ("m", 1000, rf"kms?|kilo{_METRE}|ki_?lô_?mét|cây_số"),
    ("m", 1852, r"nautical_miles?|hải_lý|sjömil"),
    ("m", 1609.344, r"miles?|mi|dặm"),
    ("m", 0.01, rf"cm|centi{_METRE}"),
    ("m", 0.001, rf"mm|milli{_METRE}"),
    ("m", 1, rf"(?-i:m)|{_METRE}|mét"),
    ("m", 0.3048, r"feet|foot|ft|fot"),
    ("m", 0.0254, r"inch(?:es)?|tum"),
    ("m", 0.9144, r"yards?"),
    ("kg", 1e12, r"gigaton(?:ne)?s?|gt"),
    ("kg", 1000, r"(?:metric_)?ton(?:ne)?s?|tấn"),
    ("kg", 1, r"kgs?|kilo(?:gram(?:me)?)?s?"),
    ("kg", 0.001, r"(?-i:g)|gram(?:me)?s?|gam"),
    ("kg", 1e-6, r"mg|milligrams?"),
    ("GBP", 1, r"£|GBP|pounds_sterling|pund|bảng_Anh"),
    ("kg", 0.45359237, r"lbs?|pounds?"),
    ("kg", 0.02834952, r"oz|ounces?"),
    ("s", 100 * _YEAR, r"centur(?:y|ies)|sekel|thế_kỷ"),
    ("s", 10 * _YEAR, r"decades?|decennier|thập_(?:kỷ|niên)"),
    ("s", _YEAR, r"years?|yrs?|års?|årig[ae]?|åring(?:en)?|năm|tuổi"),
    ("s", _YEAR / 12, r"months?|månad(?:er)?|tháng"),
    ("s", 7 * 86400, r"weeks?|veck(?:a|or)|tuần"),
    ("s", 86400, r"days?|dag(?:ar)?|dygn|ngày"),
    ("s", 3600, r"hours?|hrs?|timm(?:e|ar)|giờ|tiếng"),
    ("s", 60, r"minutes?|mins?|minut(?:er)?|phút"),
    ("s", 1, r"seconds?|sekund(?:er)?|giây"),
    ("W", 1e9, r"gw|gigawatts?"),
    ("W", 1e6, r"mw|megawatts?"),
    ("W", 1e3, r"kw|kilowatts?"),
    ("Wh", 1e12, r"twh|terawattimmar"),
    ("Wh", 1e9, r"gwh"),
    ("Wh", 1e3, r"kwh|kilowattimmar"),
    ("ppm", 1, r"ppmv?|parts_per_million"),
    (TIMES, 1, r"times|fold|gånger|lần"),
    ("USD", 1, r"(?:US)?\$|USD|(?:US_)?dollars?|đô(?:_la)?(?:_Mỹ)?"),
    ("EUR", 1, r"€|EUR|euros?"),
    ("SEK", 1e9, r"mdkr"),
    ("SEK", 1e6, r"mn?kr"),
    ("SEK", 1, r"SEK|kr|kron(?:a|or)"),
    ("VND", 1, r"₫|VN[DĐ]|đồng(?!_(?:chí|bào|nghiệp|đội|phạm|thời)\b)|đ|dong"),
    ("INR", 1, r"₹|INR|rupees?"),
    ("NGN", 1, r"₦|NGN|naira"),
    ("JPY", 1, r"¥|JPY|yen"),
    ("CNY", 1, r"CNY|yuan|nhân_dân_tệ"),
]
_OWN_UNITS = {"sv": [("m", 10_000.0, "mil")]}
_SIGNS = {"$": "USD", "€": "EUR", "£": "GBP", "₹": "INR", "₦": "NGN", "¥": "JPY", "Rs": "INR"}
_CURRENCY_BEFORE = regex.compile(
    rf"(?r)(?:(?:\bUS)?([$€£₹₦¥])|\b(Rs)\.?|\b({'|'.join(sorted(CURRENCIES))}))\s?"
)


class Unit(NamedTuple):
    name: str
    size: float
    edge: int
    """The far end of its spelling, seen from the number."""


@cache
def _table(language: str) -> tuple[list[tuple[str, float, str]], Pattern]:
    units = _OWN_UNITS.get(language, []) + _UNITS
    choices = "|".join("({})".format(u[2].replace("_", r"[\s-]")) for u in units)
    return units, regex.compile(rf"[\s-]?(?:{choices})(?![\w²³])", regex.I)


def unit_after(text: str, offset: int, language: str) -> Unit | None:
    units, pattern = _table(language if language in _OWN_UNITS else "")
    if found := pattern.match(text, offset):
        name, size, _ = units[(found.lastindex or 1) - 1]
        return Unit(name, size, found.end())
    return None


def currency_before(text: str, offset: int) -> Unit | None:
    if found := _CURRENCY_BEFORE.match(text, 0, offset):
        sign = found[1] or found[2] or found[3]
        return Unit(_SIGNS.get(sign, sign), 1, found.start())
    return None


def follows_as_unit(text: str, offset: int, language: str) -> bool:
    return unit_after(text, offset, language) is not None
