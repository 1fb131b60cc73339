import pytest

from claims.detection import why_not_checkable


@pytest.mark.parametrize(
    ("text", "language", "reason"),
    [
        ("Who won the 1998 World Cup?", "en", "question"),
        ("Is coffee bad for you?", "en", "question"),
        ("how many moons does Mars have", "en", "question"),
        ("Vanilla is the best flavour.", "en", "opinion"),
        ("I think the new logo is bad.", "en", "opinion"),
        ("That painting is really beautiful.", "en", "opinion"),
        ("Tea tastes better than coffee.", "en", "opinion"),
        ("The government should lower taxes.", "en", "opinion"),
        ("The stock market will crash next year.", "en", "prediction"),
        ("Unemployment will reach 10% by 2090.", "en", "prediction"),
        ("We will build a million homes.", "en", "prediction"),
        ("Close the door.", "en", "command"),
        ("Please share this with everyone!", "en", "command"),
        ("Varför är himlen blå?", "sv", "question"),
        ("Jag tycker att filmen är dålig.", "sv", "opinion"),
        ("Priserna kommer att stiga nästa år.", "sv", "prediction"),
        ("Läs hela artikeln här.", "sv", "command"),
        ("Hà Nội có bao nhiêu quận?", "vi", "question"),
        ("Phở là món ăn ngon nhất.", "vi", "opinion"),
        ("Giá vàng sẽ tăng vào năm sau.", "vi", "prediction"),
        ("Hãy chia sẻ bài viết này.", "vi", "command"),
    ],
)
def test_a_plain_non_claim_is_refused_with_its_reason(text, language, reason):
    assert reason in why_not_checkable(text, language)


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("I think the Earth is flat.", "en"),
        ("Drinking bleach will cure the flu.", "en"),
        ("Take garlic to cure a cold.", "en"),
        ("Will Smith was born in Philadelphia.", "en"),
        ("The 2092 Games will be held in Lagos.", "en"),
        ("The minister said that prices will fall next year.", "en"),
        ("Thriller is the best-selling album ever.", "en"),
        ("Parasite is the Best Picture winner from Korea.", "en"),
        ("Exercise is the best treatment for back pain.", "en"),
        ("Pregnant women should not take ibuprofen.", "en"),
        ("Unemployment doubled, didn't it?", "en"),
        ("Obama was born in Kenya?", "en"),
        ("Take That is a band from Manchester.", "en"),
        ("Please Please Me was the Beatles' first album.", "en"),
        ("What is now Istanbul was once Byzantium.", "en"),
        ("Did you know? Bats are blind.", "en"),
        ("Who Framed Roger Rabbit won three Oscars", "en"),
        ("Sverige gick med i EU 1995.", "sv"),
        ("Luật mới sẽ có hiệu lực vào năm sau.", "vi"),
        ("Berlin ist die Hauptstadt.", "de"),
        ("", "en"),
    ],
)
def test_anything_that_may_hold_a_fact_is_let_through(text, language):
    assert why_not_checkable(text, language) is None
